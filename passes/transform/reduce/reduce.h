// The parts of `reduce`; reduce.c describes the pass.
#ifndef CLOPT_PASSES_TRANSFORM_REDUCE_REDUCE_H
#define CLOPT_PASSES_TRANSFORM_REDUCE_REDUCE_H

#include "passes/analysis/dependence.h"
#include "passes/analysis/loop.h"
#include "passes/framework/pass.h"

// ---- reduction.c ----

// Each is associative and commutative, for floats up to rounding.
typedef enum Operation {
    OPERATION_ADD,
    OPERATION_MULTIPLY,
    OPERATION_AND,
    OPERATION_OR,
    OPERATION_XOR,
    OPERATION_MIN,
    OPERATION_MAX,
    OPERATION_FMIN, // these two pass over NaN
    OPERATION_FMAX,
} Operation;

typedef struct Reduction {
    Operation operation;
    const Type *cell; // of the result
} Reduction;

bool reduction_equal(Reduction left, Reduction right);
// The operation of a binary operator, if it has one; subtraction adds.
bool operation_of(Operator op, Operation *operation);
// Of a reduction that keeps no extremum.
Operator reduction_operator(Reduction reduction);
// Of partial results of a scalar: unsigned where a part could overflow though the whole does not.
const Type *reduction_part_type(Reduction reduction);
Node *reduction_identity(Context *cx, Reduction reduction);
// Whether a part is no longer the identity.
Node *reduction_is_touched(Context *cx, Reduction reduction, Node *part);
// `target += value;` or the like. The target has no side effects.
Node *reduction_update(Context *cx, Reduction reduction, Node *target, Node *value);

// ---- atomics.c ----

// A statement that is an atomic operation whose result is not used.
typedef struct Atomic {
    Node *statement, *pointer;
    Node *operand; // NULL for atomic_inc and atomic_dec
    bool subtracts;
    const char *prefix; // "atomic_" or "atom_"
    Reduction reduction;
    Access access;
} Atomic;

typedef VECTOR(Atomic) Atomics;

Atomics atomics_in(Context *cx, const Node *root);
// Whether the access is one of these, and can change places with any of that reduction.
bool atomics_commute(const Atomics *atomics, const Access *access, Reduction reduction);
// Why the atomics in `root` must stay when and where they are, as a clause; NULL if they need not.
const char *atomics_obstacle(Context *cx, const Node *root, const Atomics *atomics);
// The same operation on a part: without an atomic, and with one, in local memory.
Node *atomic_into_private(Context *cx, const Atomic *atomic, Node *part);
Node *atomic_into_local(Context *cx, const Atomic *atomic, Node *part);
// Adds a part to its cell, if it was touched.
Node *atomic_flush(Context *cx, const Atomic *atomic, Node *pointer, Node *part);

// ---- tables.c ----

// Cells of one buffer that atomics of one reduction update.
typedef struct Table {
    Symbol *root;
    Atomic model;
    int64_t first, count; // in cells
    Node *test;           // that nothing else touches them; or NULL
} Table;

typedef VECTOR(Table) Tables;

// Those that a group may gather; the others get a remark. Puts tests around atomics whose index has
// no small bound, so that each either stays within its table or lies in a fallback.
Tables tables_find(PassRun *run);
bool table_holds(const Table *table, const Atomic *atomic);
// The atomic's cell, counted from the start of the buffer, and a pointer to such a cell.
Node *table_index(Context *cx, const Table *table, const Atomic *atomic);
Node *table_pointer(Context *cx, const Table *table, Node *index);

// ---- accumulators.c ----

// A variable, or a cell of memory, that a loop only reduces into.
typedef struct Accumulator {
    Node *target;
    Reduction reduction;
    Nodes uses; // each time that it is written out in the loop
    bool is_in_memory;
} Accumulator;

typedef VECTOR(Accumulator) Accumulators;

Accumulators accumulators_in(Context *cx, const Node *loop);
bool accumulator_has_use(const Accumulator *accumulator, const Node *node);
// The one that a name or an lvalue of the loop stands for, in an update or not; else NULL.
const Accumulator *accumulators_find(const Accumulators *accumulators, const Node *node);
// Why the trips of the loop cannot be distributed, memory aside; NULL if they can.
const char *accumulators_obstacle(Context *cx, const CountedLoop *counted,
                                  const Accumulators *accumulators);

// ---- distribute.c ----

typedef struct Distribution {
    CountedLoop counted;
    Node *first; // the counter's first value
    const Type *trip_type;
} Distribution;

// Returns NULL if the loop's head lets its trips be distributed, else why not.
const char *distribution_plan(PassRun *run, const Node *loop, Distribution *distribution);
// A block in which `item` of so many makes its share of the trips, with the body as it is by now.
Node *distribution_build(PassRun *run, const Distribution *distribution, Node *item, int64_t items);

// ---- slice.c ----

// The statements on the way to a loop that it needs in order to run: its backward slice.
typedef struct Slice {
    const Node *root, *loop;
    Map kept;
    Accesses loads;  // of the kept statements, and of the tests around the loop
    Accesses stores; // of the others
    VECTOR(Symbol *) changed_parameters;
} Slice;

// `root` is a block around the loop. Returns NULL, or why there is no slice.
const char *slice_find(Context *cx, const Node *root, const CountedLoop *counted,
                       const Accumulators *accumulators, Slice *slice);
// A block of the kept statements with `last` in the loop's place. It leaves the parameters alone.
Node *slice_build(PassRun *run, const Slice *slice, Node *last);

// ---- kernel.c ----

// Whether the kernel's work-items may be regrouped; `what` would do so. Declines if not, perhaps
// after some edits.
bool kernel_prepare(PassRun *run, const Node *at, const char *what);
// How many work-items a group will have.
int64_t kernel_group_items(const PassRun *run);
// Moves the body into a block of its own, after what must stay in the outermost one, and returns
// it. If it `takes_turns`, it can become the body of a loop. NULL once it has declined.
Node *kernel_enclose_body(PassRun *run, bool takes_turns);
// A new name, `stem_suffix`, where `stem` is that of the variable, if there is one.
Node *kernel_name(PassRun *run, const Symbol *variable, const char *suffix, const Type *type);
// Declines for a dependence that may exist: "`subject`, since ...".
bool kernel_decline(PassRun *run, const Node *at, const char *subject, Dependence dependence);

// ---- gather.c, registers.c and share.c: the three rewrites ----

// Returns whether it has reshaped the kernel.
bool gather_in_groups(PassRun *run);
void share_loops(PassRun *run);
void gather_in_registers(PassRun *run);

#endif
