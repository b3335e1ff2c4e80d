// The parts of `unroll`; unroll.c describes the pass.
#ifndef CLOPT_PASSES_TRANSFORM_UNROLL_UNROLL_H
#define CLOPT_PASSES_TRANSFORM_UNROLL_UNROLL_H

#include "frontend/support/map.h"
#include "passes/framework/pass.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/strip.h"
#include "passes/rewrite/substitute.h"

// budget.c: how large code becomes

typedef struct Size {
    int64_t statements, nodes;
    bool keeps_loop; // some loop in it stays a loop
} Size;

typedef struct Budget {
    Context *cx;
    Map loops;    // what is known of inner loops; empty it when the function changes
    Map helpers;  // the Size of each, with all that it calls
    int64_t work; // done so far; past a bound, everything counts as too large
    int64_t limit;
} Budget;

// Of a statement as it stands.
Size budget_size(const Node *statement);
// Of a loop once it is unrolled, along with each loop inside that fits in `limit` statements.
// The statements of helpers count at each call. Counting stops somewhere past the limit.
Size budget_unrolled_size(Budget *budget, const CountedLoop *counted, const Trips *trips,
                          int64_t limit);

// copies.c: the body of a loop as straight-line code

// A block with no parent that does one trip but for the counter's update, and holds no `continue`
// of the loop. `exit`, which may be NULL if there is none, receives the label that its breaks go to
// if they cannot stay breaks.
Node *copies_prepare(PassRun *run, const CountedLoop *counted, Name **exit);

// ---- hint.c ----

enum { MAX_WRITTEN_STATEMENTS = 64 };

// Whether a nest that would become this large had better be left to `#pragma unroll`.
bool hint_suffices(Context *cx, const Node *loop, Size size);
// Gives each loop of the nest that hint. Returns whether any lacked it.
bool hint_nest(Context *cx, Node *loop);

// ---- full.c ----

// A variable whose value on every trip is known.
typedef struct Tabulated {
    Induction induction;
    Trips trips;
    bool is_read_later;
} Tabulated;

typedef struct FullPlan {
    CountedLoop counted;
    VECTOR(Tabulated) variables; // the counter first
} FullPlan;

// `loose_reads` is a cache, which lasts until the function changes.
FullPlan full_plan(Context *cx, const CountedLoop *counted, const Trips *trips, Map *loose_reads);
void full_unroll(PassRun *run, const FullPlan *plan);

// ---- partial.c ----

// With one test for all the copies, and a loop for the remainder.
void partial_unroll_strips(PassRun *run, const Strip *strip);
// With the test repeated between the copies, which suits any loop.
void partial_unroll_tested(Context *cx, Node *loop, int64_t factor);

#endif
