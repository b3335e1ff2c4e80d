// How a kernel behaves across work-items that run in lockstep: which statements they share
// (shape.c), which values follow from the first item's (linear.c, wrap.c), and which tests hold for
// all of them (joint_test.c).
#ifndef CLOPT_PASSES_TRANSFORM_MERGE_ANALYSIS_SHAPE_H
#define CLOPT_PASSES_TRANSFORM_MERGE_ANALYSIS_SHAPE_H

#include "passes/transform/merge/merge.h"

// A value with a larger step is a hash, as a rule, and is better off in a vector.
enum { MAX_STEP = 1 << 16 };

typedef enum Execution {
    EXECUTION_UNIFORM,    // it runs once, with the first item's values
    EXECUTION_CONVERGENT, // a block, branch or loop that all items go through the same way
    EXECUTION_DIVERGENT,  // each item needs its own run of it
} Execution;

typedef struct Divergence {
    Execution execution;
    Dimensions dimensions; // in which the items' runs differ
    // Some items may have returned before it, so it must share their loop with all that follows.
    bool is_in_tail;
} Divergence;

typedef struct Shape {
    Context *cx;
    const Merge *merge;
    Dimensions dimensions; // the ones that are being merged
    Uniformity *uniformity;
    Map divergences; // of each statement
    Map apart;       // the variables that some items assign while others do not
    Map hidden;      // the variables that hide another, or are hidden by one
    Map indices;     // the variables that go into an index
    Map facts;       // what linear.c has worked out about each variable
    const Symbol *in_question;
} Shape;

Shape *shape_analyze(const Merge *merge, Dimensions dimensions);

// Statements within one that is EXECUTION_DIVERGENT have the divergence that they would have if all
// items came.
Divergence shape_divergence(const Shape *shape, const Node *statement);
// Among the merged dimensions.
Dimensions shape_varies(const Shape *shape, const Node *node);
Dimensions shape_symbol_varies(const Shape *shape, const Symbol *symbol);
// Whether a declaration, or an expression that is run for its effect, need only run once.
bool shape_is_shared(Shape *shape, const Node *node);

// By how much an integer or pointer grows from one item to the next, if that is a constant. An
// unsigned value may wrap around on the way; a signed one does not.
bool linear_step(Shape *shape, const Node *expression, int dimension, int64_t *step);
// The same for the address of an lvalue, in units of its size.
bool linear_address_step(Shape *shape, const Node *lvalue, int dimension, int64_t *step);
// Whether a variable has such a step in all merged dimensions, so that one copy serves all items.
bool linear_is_stepped(Shape *shape, const Symbol *symbol);
// The value for the item that lies `offsets` further on (each NULL for 0), of an expression that
// has a step in those dimensions; `first` is its value for the first item.
Node *linear_shift(Shape *shape, const Node *expression, Node *first, Node *const *offsets);
// Whether an integer is a sum of ids, sizes and their multiples, and so never goes below zero.
bool linear_is_natural(Shape *shape, const Node *expression);
// Whether an integer or pointer variable gets its value again from its initializer, wherever that
// is written within its scope.
bool linear_is_recomputable(Shape *shape, const Symbol *symbol);

void wrap_find_indices(Shape *shape, const Node *body);
// Whether an integer is a term or a factor of a subscript, of a pointer's offset or of an image's
// coordinate, directly or through variables. Merging assumes that these do not wrap.
bool wrap_is_index(const Shape *shape, const Node *expression);
// Whether it reaches that type without wrapping between the merged items.
bool wrap_fits(const Shape *shape, const Node *expression, const Type *type);
// Whether it neither wraps nor passes through zero between them.
bool wrap_is_plain(Shape *shape, const Node *expression);
// Whether an integer that has a step keeps it when converted to `type`.
bool wrap_survives(Shape *shape, const Node *value, const Type *type);

// joint_test.c: a test, in the first item's terms, that holds only if `test` is `truth` for all
// merged items; NULL if none is known. It is to stand in the place of `test`, or, if `start` is not
// NULL, before that earlier statement of an enclosing block.
Node *joint_test(Shape *shape, const Node *test, bool truth, const Node *start);

// The same for "the merged items have one quotient", given an integer `/` or `%` of an id.
Node *joint_test_one_row(Shape *shape, const Node *division, const Node *start);

#endif
