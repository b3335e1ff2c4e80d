// What the files of `interior` share.
#ifndef CLOPT_PASSES_TRANSFORM_INTERIOR_INTERIOR_H
#define CLOPT_PASSES_TRANSFORM_INTERIOR_INTERIOR_H

#include "frontend/support/map.h"
#include "passes/analysis/bounds.h"
#include "passes/analysis/edge.h"
#include "passes/analysis/effects.h"
#include "passes/rewrite/version.h"

typedef enum DecisionKind {
    DECIDED_TRUTH,     // a comparison is `truth`
    DECIDED_ARGUMENT,  // min, max or clamp is its child `argument`
    DECIDED_REMAINDER, // a % n is a, or a - n if `wraps`
    DECIDED_IDLE,      // an assignment gives a variable the value that it has
} DecisionKind;

// What a node comes to, away from the edges.
typedef struct Decision {
    DecisionKind kind;
    Node *node;
    bool truth, wraps;
    uint32_t argument;
    Polynomial value; // unless it is a truth
} Decision;

typedef VECTOR(Symbol *) Symbols;

// One attempt at a kernel. It takes every variable that is not banned to keep its value throughout
// the stretch, which holds if all of its assignments then turn out dead or idle.
typedef struct Peeling {
    Context *cx;
    Stretch stretch;
    Map banned;
    Symbols assumed;
    Map is_assumed;
    VECTOR(Decision *) decisions; // operands first
    Map decided;                  // Node to its Decision
    Map dead;                     // the arms that are not taken
    Map loops;                    // loop to its CountedLoop if that is linear, else to NULL
    Bounds tests;                 // for where the stretch begins
    int fuel;
} Peeling;

// ---- coordinate.c ----

// An int expression, given the decisions so far, in terms of loop counters and of what is known
// where the stretch begins. Not valid if that cannot be done.
Polynomial coordinate_of(Peeling *peeling, const Node *expression);
// 1 or -1 if the value grows or shrinks with one id; 0 if it has no id; and ID_MIXED otherwise.
enum { ID_MIXED = 2 };
int coordinate_direction(Peeling *peeling, Polynomial value);
// Adds tests under which all the slacks are zero or more whenever `place` runs; or none, and
// returns false.
bool coordinate_require(Peeling *peeling, const Node *place, const Polynomial *slacks,
                        size_t count);

// ---- decide.c ----

// Decides what it can in the subtree, skipping the arms that this makes dead.
void decide_within(Peeling *peeling, Node *root);

#endif
