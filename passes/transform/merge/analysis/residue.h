// Whether an address is a multiple of a power of two, given conditions that the whole launch can
// test once: that a buffer is aligned, or that a pitch or an offset is a multiple of something.
#ifndef CLOPT_PASSES_TRANSFORM_MERGE_ANALYSIS_RESIDUE_H
#define CLOPT_PASSES_TRANSFORM_MERGE_ANALYSIS_RESIDUE_H

#include "passes/transform/merge/merge.h"

typedef struct Condition {
    Node *subject; // a parameter, a size or offset query, or a __local array
    int64_t modulus;
    bool is_withdrawn;
} Condition;

typedef VECTOR(Condition) Conditions;

// Adds the conditions that would make it so, if there are any that are likely to hold.
void residue_ask(const Merge *merge, const Node *pointer, int64_t bytes, Conditions *conditions);
// Whether it follows from the conditions.
bool residue_is_zero(const Merge *merge, const Node *pointer, int64_t bytes,
                     Conditions *conditions);

#endif
