// Private to this folder: a proof of ownership as far as it has got.
#ifndef CLOPT_PASSES_ANALYSIS_OWNERSHIP_PROOF_H
#define CLOPT_PASSES_ANALYSIS_OWNERSHIP_PROOF_H

#include "passes/analysis/ownership.h"
#include "passes/analysis/polynomial.h"
#include "passes/analysis/range.h"

typedef struct Cell {
    Node *element;
    Node *subscripts[OWNED_MAX_RANK];  // NULL where a slice supplies a part of it
    Polynomial places[OWNED_MAX_RANK]; // the subscripts, and later what the owner leaves of them
} Cell;

typedef struct Proof {
    Context *cx;
    const Symbol *array;
    const Node *kernel;
    Ranges *ranges;
    int rank;
    int64_t lengths[OWNED_MAX_RANK];
    VECTOR(Cell) cells;
    Polynomial owners[OWNED_MAX_RANK];
    Ownership result;
} Proof;

// The later steps. They return false through proof_fail().
bool proof_tell_owners_apart(Proof *proof);
bool proof_carve_parts(Proof *proof);

static inline bool proof_fail(Proof *proof, const Node *at, const char *obstacle) {
    proof->result.obstacle = obstacle;
    proof->result.obstacle_at = at;
    return false;
}

static inline bool range_is_within(Range range, int64_t length) {
    return range.least >= 0 && range.most < length;
}

#endif
