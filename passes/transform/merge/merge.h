// The plan for merging the work-items of one kernel, and the stages that carry it out.
//
//     launch/     whether to merge, which items, and how their ids follow from the new launch
//     analysis/   what the merged items have in common: statements, steps, tests and alignment
//     reshape/    rewrites that keep the meaning of one work-item, and let more be shared
//     items/      where each item keeps its values, and the loops in which the items take turns
//     lanes/      vectors in the place of those loops
//
// merge.c runs the stages. Each rewrites the kernel in place and leaves it typed. Until
// merge_renumber(), an id query answers in the original launch, and for the first of the items that
// have been merged so far.
#ifndef CLOPT_PASSES_TRANSFORM_MERGE_MERGE_H
#define CLOPT_PASSES_TRANSFORM_MERGE_MERGE_H

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/polynomial.h"
#include "passes/analysis/uniformity.h"
#include "passes/framework/pass.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/simd.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `dimension` is a declarator
#define FOR_EACH_DIMENSION(dimension, set)                                                         \
    for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++)                             \
        if ((set) & (1U << dimension))
// NOLINTEND(bugprone-macro-parentheses)

enum { ALONG_X = 1U << 0 };

// Along one dimension, a new work-item stands for `copies` runs of `lanes` neighbouring old ones.
typedef struct Axis {
    int64_t lanes, copies;
    int64_t stride; // how many runs apart its copies lie: 1 if adjacent, 0 for as far as can be
    Node *distance; // the same in ids: a number, or a variable that merge_renumber() defines
    Name *counter;  // of the loops over the copies
} Axis;

typedef struct Merge {
    PassRun *run;
    Context *cx;
    Axis axes[GROUP_DIMENSIONS];
    int width;           // the lanes along x
    Name *lane;          // the counter of the loops over them
    Dimensions copied;   // where there is more than one copy
    Dimensions merged;   // where there is more than one item
    bool is_serial;      // one work-item stands for its whole group
    bool relaunches;     // the launch shrinks; else the surplus work-items return at once
    bool keeps_groups;   // the kernel can tell its group, so each keeps its old members
    bool has_barriers;   // it has barriers or group copies
    bool names_double;   // the source spells that type, so the device is sure to have it
    bool has_group_size; // `group_size` is certain
    int64_t group_size[GROUP_DIMENSIONS];
    int64_t required_group[GROUP_DIMENSIONS]; // what only the rule asks of the host; or 0

    // What the fast path tests besides the author's conditions, for its comment.
    bool tests_factors, tests_wraps, tests_alignment;

    // What came of it, for the remark.
    int vector_operations, global_vectors, other_vectors, shared_loads;
} Merge;

// plan.c: the last of the merging steps that is of this pass, or NULL.
const Step *merge_find_step(const Merge *merge, const char *pass);

// plan.c and check.c. These return false once they have declined.
bool merge_plan(Merge *merge);
bool merge_check_kernel(Merge *merge);
bool merge_check_barriers(Merge *merge);

// The stages, in the order in which they run.
bool merge_inline(Merge *merge);
void merge_prepare(Merge *merge);
void merge_guards(Merge *merge);
void merge_branches(Merge *merge);
void merge_lanes(Merge *merge);
void merge_windows(Merge *merge);
void merge_interleave(Merge *merge);
void merge_copies(Merge *merge);
void merge_renumber(Merge *merge);
void merge_align(Merge *merge);
void merge_state_launch(Merge *merge);

// normalize.c: the forms that the lanes and the copies need.
void normalize_blocks(Merge *merge);
void normalize_for_lanes(Merge *merge);
void normalize_for_copies(Merge *merge);

// syntax.c
Node *merge_body(const Merge *merge);
// Makes `body` the kernel's, and types it.
void merge_install(Merge *merge, Node *body);
int64_t axis_factor(const Axis *axis);

// An integer of 32 bits or more, whose arithmetic is done in its own type.
bool type_is_wide_integer(const Type *type);

// The arms of an if, the body of a loop, or a block itself.
Nodes statement_bodies(Context *cx, const Node *statement);
// A statement that holds `statements`, in the place and with the flags of `model`.
Node *statement_holding(Context *cx, const Node *model, const Nodes *statements);
// A copy of an if or a loop, with its flags, over other children.
Node *statement_like(Context *cx, const Node *model, Node *const *children);
Node *statement_of_expression(Context *cx, Node *expression, const Node *origin);
bool statement_is_simple(const Node *statement); // a declaration or an expression
// One statement for each variable of a declaration, or for each operand of a chain of commas.
Nodes statement_split(Context *cx, const Node *statement);
// The value that an assignment stores, before its conversion: `x + 1` for `x++`.
Node *assignment_value(Context *cx, const Node *write);
// Whether a write or a call has no side effect but its own.
bool expression_has_pure_operands(const Node *operation);
// Whether a statement is an assignment or a vstoren whose operands have no side effects.
bool statement_stores_last(const Node *statement);
// vloadn(0, pointer) or vstoren(value, 0, pointer) on a buffer or local memory, for an even n.
bool expression_is_vector_access(const Node *node);
// Whether a vector may span two elements, given as `base[index]`: not from one array into the next.
bool cells_share_row(const Node *cell, const Node *other);
// The offset of a cell of a buffer or local array, for telling how far apart two are: it is exact,
// given the same factors for mul24 and mad24. `nominal` is the access's own.
Polynomial cell_exact_offset(Context *cx, Ranges *ranges, const Node *cell, Polynomial nominal);
// Whether two accesses give mul24 and mad24 the same factors, when the first is made by the item
// `distance` further along a dimension. Only then do their offsets tell how far apart they are.
bool cells_share_factors(Context *cx, const Node *cell, const Node *other, int dimension,
                         int64_t distance);
// The name of the array, pointer or variable that an expression starts from, or "value".
const char *expression_stem(const Node *expression);

#endif
