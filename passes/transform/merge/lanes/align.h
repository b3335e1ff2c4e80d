// What the files that align vector accesses share; align.c describes the stage.
#ifndef CLOPT_PASSES_TRANSFORM_MERGE_LANES_ALIGN_H
#define CLOPT_PASSES_TRANSFORM_MERGE_LANES_ALIGN_H

#include "passes/transform/merge/merge.h"

// ---- conditions.c ----

// What the whole launch can test once: that a buffer is aligned, or that a pitch or an offset is a
// multiple of a power of two.
typedef struct Condition {
    Node *operand; // a parameter, a size or offset query, or a __local array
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

// ---- choose.c: each takes calls of vloadn and vstoren, in preorder ----

Node *align_pointer(const Node *access);
const Type *align_moved_type(const Node *access);
// Makes the accesses through vector pointers: always, or only where `is_aligned` holds.
void align_use_pointers(Context *cx, const Nodes *accesses);
void align_choose(Merge *merge, const Nodes *accesses, Node *is_aligned);

#endif
