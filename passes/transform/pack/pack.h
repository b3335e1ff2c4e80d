// The parts of `pack`; pack.c describes the pass.
#ifndef CLOPT_PASSES_TRANSFORM_PACK_PACK_H
#define CLOPT_PASSES_TRANSFORM_PACK_PACK_H

#include "passes/analysis/bounds.h"
#include "passes/analysis/dependence.h"
#include "passes/framework/pass.h"
#include "passes/rewrite/guard.h"
#include "passes/rewrite/simd.h"
#include "passes/rewrite/strip.h"
#include "passes/rewrite/version.h"

enum { PACK_USUAL_WIDTH = 4 };

// One expression for each lane, in the order in which the original evaluates them.
typedef struct Lanes {
    Node *at[SIMD_MAX_LANES];
} Lanes;

// Assignments that become one vector statement.
typedef struct Row {
    Lanes assignments;
    const Node *source;   // in a loop: what the lanes are copies of
    const Node *declared; // in a loop: the VARIABLE that the row initializes, or NULL
} Row;

// Neighbouring statements, which make one row, or the trips of a loop, with a row a statement.
typedef struct Packing {
    PassRun *run;
    Context *cx;
    int width;
    VECTOR(Row) rows;
    const CountedLoop *loop; // or NULL
    Dependences *dependences;
    Bounds unwrapped; // that no index wraps between the lanes; it stands where the code starts
    Accesses aligned; // one of each group of accesses that are tested to be aligned
    Guard alignment;
    int gathers;        // vectors that are put together from scalars, or that a GPU takes apart
    const char *remedy; // the options that would allow what was refused, or NULL
} Packing;

// ---- pack.c ----

// Whether the expression assigns a number, and has no other side effect.
bool pack_is_plain_assignment(const Node *assignment);
// The widest vector of at most `most` lanes that was asked for, or that pays for this element.
int pack_width(const PassRun *run, const Type *element, int64_t most);

// ---- memory.c ----

// Whether the two lvalues are elements of memory that vectors can move, `distance` apart unless an
// index wraps.
bool memory_are_neighbours(Context *cx, const Node *first, const Node *other, int64_t distance);
// The vector that starts at an element; NULL if the target would load it lane by lane anyway.
Node *memory_fast_load(Packing *packing, const Node *element);
// The same in any case.
Node *memory_load(Packing *packing, const Node *first);
// An lvalue for the vector that starts at the element; NULL if it may not be aligned.
Node *memory_aligned_vector(Packing *packing, const Access *access);

// ---- vectorize.c ----

const Type *vectorize_type(const Packing *packing, const Type *type);
// The vector statement. The targets are neighbours, or the lanes of a vector variable. NULL if
// their index may wrap, and no test can tell.
Node *vectorize_row(Packing *packing, const Row *row);

// ---- wraps.c ----

// Adds to `unwrapped` what it takes for the lanes, which are such neighbours, to lie side by side.
// False if that cannot be tested; it then adds nothing.
bool wraps_rule_out(Packing *packing, Node *const *elements, const int64_t *distances,
                    size_t count);
// The same for one element a lane, in order.
bool wraps_rule_out_in_lanes(Packing *packing, const Lanes *lanes);

// ---- order.c ----

// Whether the rows may run one after another, each loading all its lanes before it stores any.
// Adds what has to be tested to `dependences`. Returns NULL, or why not.
const char *order_check(Packing *packing);

// ---- trips.c ----

// Fills in the rows from the body of `packing->loop`. Returns NULL, or why it cannot.
const char *trips_to_rows(Packing *packing, const Strip *strip);

// ---- loads.c ----

// The body of a strip of `packing->loop`, with scalar trips and vector loads; empty if no load
// suits.
Nodes loads_of_trips(Packing *packing, const Strip *strip);

// The edits that pack the loads of some statements.
typedef struct LoadPlan {
    Node *end; // the last statement that was looked at
    Stretch stretch;
    // A load gives way to its replacement; a statement gets its replacement in front of it.
    Nodes places, replacements;
    int vectors;
} LoadPlan;

LoadPlan loads_of_statements(Packing *packing, Node *first);

#endif
