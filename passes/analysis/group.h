// Work-item queries, and what is known or guessed about the shape of a kernel's work-group.
#ifndef CLOPT_PASSES_ANALYSIS_GROUP_H
#define CLOPT_PASSES_ANALYSIS_GROUP_H

#include "frontend/sema/form.h"
#include "passes/framework/settings.h"

// A set of dimensions: bit d stands for dimension d.
typedef unsigned Dimensions;

enum { GROUP_DIMENSIONS = 3, ALL_DIMENSIONS = (1 << GROUP_DIMENSIONS) - 1 };

typedef enum QueryKind {
    QUERY_NONE,
    QUERY_GLOBAL_ID,
    QUERY_LOCAL_ID,
    QUERY_GROUP_ID,
    QUERY_GLOBAL_SIZE,
    QUERY_LOCAL_SIZE,
    QUERY_NUM_GROUPS,
    QUERY_GLOBAL_OFFSET,
    QUERY_ENQUEUED_LOCAL_SIZE,
    // These take no dimension.
    QUERY_WORK_DIM,
    QUERY_GLOBAL_LINEAR_ID,
    QUERY_LOCAL_LINEAR_ID,
} QueryKind;

typedef struct Query {
    QueryKind kind;
    int dimension; // 0, 1 or 2; -1 if the query takes none, or it is not one of those constants
} Query;

// Of a call to get_global_id or its kin, parentheses aside; QUERY_NONE for any other node.
Query query_of(const Node *node);
// "get_global_id" and so on.
const char *query_name(QueryKind kind);
// The call, typed. The dimension must be known if the query takes one.
Node *query_build(Context *cx, Query query);
// Whether the items of one group get different answers.
bool query_is_id(QueryKind kind);

// From the weakest evidence to the strongest. Only the last is a proof.
typedef enum GroupEvidence {
    GROUP_ASSUMED,         // a usual size for as many dimensions as the kernel asks about
    GROUP_PARTLY_INFERRED, // from the extents of the local arrays that the ids index
    GROUP_INFERRED,        // likewise, along every dimension that the kernel asks about
    GROUP_HINTED,          // by a launch file or work_group_size_hint
    GROUP_REQUIRED,        // by reqd_work_group_size
} GroupEvidence;

typedef struct GroupShape {
    int64_t size[GROUP_DIMENSIONS]; // each at least 1
    GroupEvidence evidence;
} GroupShape;

// False if the kernel has no reqd_work_group_size, or its arguments are not known constants.
bool group_required(const Node *kernel, int64_t size[GROUP_DIMENSIONS]);
// The same, where it holds for every run. A kernel that another calls runs in the caller's groups.
bool group_is_fixed(const Node *function, int64_t size[GROUP_DIMENSIONS]);
// Adds the attribute to the definition, or changes the arguments of the one that is there.
void group_require(Context *cx, Node *kernel, const int64_t size[GROUP_DIMENSIONS]);

// The best that can be told. `hint` may be NULL.
GroupShape group_shape(Context *cx, const Node *kernel, const LaunchHint *hint);
int64_t group_items(const GroupShape *shape);
// "256", "16x16", "8x8x4".
const char *group_spell(Context *cx, const int64_t size[GROUP_DIMENSIONS]);

// The dimensions in which the function, or one that it calls, asks for a local or global
// id; all three where a dimension is not constant or the id is linear.
Dimensions group_id_dimensions(Context *cx, const Node *function);
// Whether a typed kernel asks about rows, and its groups may be one work-item wide.
bool group_may_be_column(Context *cx, const Node *kernel);

#endif
