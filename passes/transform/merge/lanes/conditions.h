// The conditions under which an address is aligned, of a kind that the whole launch can test once:
// that a buffer is aligned, or that a pitch or an offset is a multiple of a power of two.
#ifndef CLOPT_PASSES_TRANSFORM_MERGE_LANES_CONDITIONS_H
#define CLOPT_PASSES_TRANSFORM_MERGE_LANES_CONDITIONS_H

#include "passes/transform/merge/merge.h"

typedef struct Condition {
    Node *subject; // a parameter, a size or offset query, or a __local array
    int64_t modulus;
    bool is_withdrawn;
} Condition;

typedef VECTOR(Condition) Conditions;

// Adds the conditions that would make the pointer a multiple of `bytes`, if there are any that are
// likely to hold.
void conditions_ask(const Merge *merge, const Node *pointer, int64_t bytes, Conditions *conditions);
// Whether that follows from the conditions.
bool conditions_align(const Merge *merge, const Node *pointer, int64_t bytes,
                      Conditions *conditions);

#endif
