// The parts of `pack`; pack.c describes the pass.
#ifndef CLOPT_PASSES_PACK_PACK_H
#define CLOPT_PASSES_PACK_PACK_H

#include "passes/overlap.h"
#include "passes/pass.h"
#include "passes/strip.h"

enum { PACK_MAX_WIDTH = 16 };

// One expression for each lane, in the order in which the original evaluates them.
typedef struct Lanes {
    Node *at[PACK_MAX_WIDTH];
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
    Overlap overlap;
    Accesses aligned; // one of each group of accesses that are tested to be aligned
    Guard alignment;
    int gathers;        // vectors that had to be put together from scalars
    bool needs_noalias; // what order_check() refused, --assume noalias would allow
} Packing;

// pack.c

// Whether the expression assigns a number, and has no other side effect.
bool pack_is_plain_assignment(const Node *assignment);

// vectorize.c

// Whether there are vectors of this type on every device.
bool vectorize_has_vectors(const Type *type);
// Whether the two lvalues are elements of memory that vectors can move, `distance` apart.
bool vectorize_are_neighbours(Context *cx, const Node *first, const Node *other, int64_t distance);
// The vector statement. The targets are neighbours, or the lanes of a vector variable.
Node *vectorize_row(Packing *packing, const Row *row);

// order.c

// Whether the rows may run one after another, each loading all its lanes before it stores any.
// Adds what has to be tested to `overlap`. Returns NULL, or why not.
const char *order_check(Packing *packing);

// trips.c

// Fills in the rows from the body of `packing->loop`. Returns NULL, or why it cannot.
const char *trips_to_rows(Packing *packing, const Strip *strip);

#endif
