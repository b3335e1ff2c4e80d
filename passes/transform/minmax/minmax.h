// What the files of `minmax` share.
#ifndef CLOPT_PASSES_TRANSFORM_MINMAX_MINMAX_H
#define CLOPT_PASSES_TRANSFORM_MINMAX_MINMAX_H

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/range.h"
#include "passes/analysis/spelling.h"
#include "passes/framework/pass.h"

typedef struct Minmax {
    PassRun *run;
    Context *cx;
    Ranges *ranges;
    Map declared_names;   // of the function, once it has been asked whether one hides a built-in
    Map swap_temporaries; // Symbol to itself if only swaps use it, else to NULL
} Minmax;

// `condition ? arms[0] : arms[1]`, however it was written, with each arm converted to `type`.
typedef struct Choice {
    Node *condition;
    Node *arms[2];
    const Type *type;
} Choice;

// The lesser or the greater of two values.
typedef struct Extremum {
    bool is_min;
    Node *operands[2];
    Node *unordered;  // the operand that is chosen if either is NaN
    const Type *type; // in which they are compared
} Extremum;

// ---- extremum.c ----

// Whether the arms are the operands of the condition.
bool extremum_match(Minmax *minmax, const Choice *choice, Extremum *result);
// Whether the expression is a call to min or max.
bool extremum_of_call(const Node *call, Extremum *result);
// Whether the choice may become a built-in, its floats aside. Declines at `at`, unless that is
// NULL.
bool extremum_check(Minmax *minmax, const Choice *choice, const Extremum *extremum, const Node *at);
// Whether the two may be zeros of different signs, and the options do not waive that.
bool extremum_zeros_matter(Minmax *minmax, const Node *first, const Node *second);
// The built-in that gives the same: "min", "fmin" and so on. NULL if none does, and then declines
// at `at`, unless that is NULL.
const char *extremum_builtin(Minmax *minmax, const Extremum *extremum, const Node *at);
Node *extremum_build(Minmax *minmax, const Extremum *extremum, const char *builtin);
// The choice as a conditional expression that gives its type the same value.
Node *choice_build(Minmax *minmax, const Choice *choice);

// ---- clamp.c ----

// Whether one arm is a bound, and the other limits the same value from the other side. If a clamp
// gives the same, `*clamp` is that call, else NULL.
bool clamp_match(Minmax *minmax, const Choice *choice, Node **clamp);
// Joins the calls to min and max that this pass made with those beside them.
void clamp_join_pairs(Minmax *minmax);

// ---- store.c ----

// Whether it is a private variable, or a member or lane of one, that no pointer can reach.
bool store_is_register(const Node *target);
// Whether the target stays the same cell when `stored` is stored to.
bool store_is_steady(const Node *target, const Node *stored);
// Whether the target, which the test of `branch` loads, may be stored to though the branch is not
// taken. Declines if not. Unless `test` is NULL, that may be so only under the test left in it.
bool store_check_write_back(Minmax *minmax, const Node *branch, const Node *target, Node **test);
// Remarks that `branch` became `what`, and that `target` is now always stored to, if that matters.
void store_report(Minmax *minmax, const Node *branch, const Node *target, const char *what);

// ---- minmax.c, several.c ----

// Whether the name means the built-in throughout the function.
bool minmax_can_call(Minmax *minmax, const char *builtin);
bool minmax_selects(Minmax *minmax, const Node *candidate);
// Rewrites an `if` without `else` if it is a compare-and-swap, or keeps an extremum with its
// position.
void several_rewrite(Minmax *minmax, Node *branch);

#endif
