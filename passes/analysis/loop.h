// Counted loops: `for`, `while` and `do` loops whose test depends on one integer counter, which
// changes once a trip, at the trip's end.
#ifndef CLOPT_PASSES_ANALYSIS_LOOP_H
#define CLOPT_PASSES_ANALYSIS_LOOP_H

#include "frontend/sema/constant.h"
#include "passes/analysis/effects.h"

// A private scalar that only `update` changes while the loop runs.
typedef struct Induction {
    Symbol *variable;
    Node *start;    // what it was last given before the loop, unconverted; NULL if not known
    Node *setup;    // the VARIABLE or ASSIGN that holds `start`, in the loop's head or before it
    Node *update;   // i++, i -= 3, i >>= 1, i = i * 2
    Operator op;    // OP_ADD for ++, OP_SUBTRACT for --; OP_NONE if not `variable op step`
    Node *step;     // NULL for ++, -- and OP_NONE
    int64_t stride; // what a trip adds, if that is a constant; else 0
} Induction;

typedef enum UpdatePlace {
    UPDATE_IN_STEP,      // for (...; ...; i++)
    UPDATE_ENDS_BODY,    // while (...) { ...; i++; }, which no `continue` skips
    UPDATE_IN_CONDITION, // while (n--), do ... while (++i < n)
} UpdatePlace;

typedef struct CountedLoop {
    Node *loop, *body;
    Induction counter;
    UpdatePlace place;
    // The test as `counter comparison bound`, made in the type `compared`. For a test of any other
    // form, or with the update in it, these are OP_NONE and NULL.
    Operator comparison;
    Node *bound;
    const Type *compared;
    bool is_bound_invariant, is_step_invariant;
    Effects effects; // of the body: see EFFECTS_JUMP for early exits and EFFECTS_ENTRY for labels
} CountedLoop;

// Whether it is a loop that can repeat, unlike the `do { ... } while (0)` of a macro.
bool loop_repeats(const Node *node);
// Whether its body holds no loop that can repeat.
bool loop_is_innermost(const Node *loop);

// Returns NULL for a counted loop, else why it is none: "the counter 'j' is volatile".
const char *loop_analyze(Context *cx, const Node *loop, CountedLoop *result);

// Whether it is `for (...; counter < bound; counter += stride)`, or the like with <=, or downward
// with > or >=: a constant stride toward an invariant bound. Returns NULL if so, else why not.
const char *loop_check_linear(Context *cx, const CountedLoop *counted);
// Whether the stride is a constant, and the test is <, <=, > or >= in its direction.
bool loop_steps_toward_bound(const CountedLoop *counted);
// Whether the counter cannot wrap around, since that would be a signed overflow.
bool loop_counter_overflows(const Induction *counter);

// The other variables that only the step of a `for` changes, as j in `i++, j += 4`.
typedef VECTOR(Induction) Inductions;
Inductions loop_companions(Context *cx, const CountedLoop *counted);

// The values that a variable has in the body on each trip, and after the last.
typedef struct Trips {
    VECTOR(Value) values;
    Value final;
} Trips;

// Runs the loop's head as a device would, wrap-around included. False if the start, step or test
// is not constant, or there are more than `limit` trips. The body may still leave early.
// `environment`, which may be NULL, gives values to further expressions, such as outer counters.
bool loop_simulate(Context *cx, const CountedLoop *counted, const Environment *environment,
                   size_t limit, Trips *result);
// The same for a companion, over a known number of trips.
bool loop_simulate_companion(Context *cx, const Induction *companion, size_t count, Trips *result);
// As constant_evaluate(), and sees through variables that have a sole value.
bool loop_evaluate(const Node *expression, Value *result);
// The same for an integer that an int64_t can hold.
bool loop_evaluate_integer(const Node *expression, int64_t *result);
// The constant number of trips, or -1.
int64_t loop_trip_count(const CountedLoop *counted);
// Whether the node, which may be NULL, is a counted loop that has such a number.
bool loop_has_constant_trips(Context *cx, const Node *node);

// What `#pragma unroll`, `#pragma nounroll` or opencl_unroll_hint asks of a loop.
typedef enum HintKind {
    HINT_NONE,
    HINT_FULL,
    HINT_FACTOR,
    HINT_NEVER, // also a count of 1
    HINT_OTHER, // another loop pragma, or a count that is not constant
} HintKind;

typedef struct LoopHint {
    HintKind kind;
    int64_t factor;
} LoopHint;

LoopHint loop_hint(const Node *loop);

// Whether each run of the statement evaluates `node`, which lies within it, at least once.
bool loop_always_reaches(Context *cx, const Node *statement, const Node *node);

// The loop or switch that a `break` leaves, or the loop that a `continue` repeats.
Node *loop_of_jump(const Node *jump);

#endif
