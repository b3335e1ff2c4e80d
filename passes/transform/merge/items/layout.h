// Where the merged items keep their values (layout.c), and the loops in which they take turns
// (region.c). The lanes and the copies each build their new body from these.
#ifndef CLOPT_PASSES_TRANSFORM_MERGE_ITEMS_LAYOUT_H
#define CLOPT_PASSES_TRANSFORM_MERGE_ITEMS_LAYOUT_H

#include "passes/transform/merge/analysis/shape.h"

typedef enum HomeKind {
    HOME_ARRAY,      // `name[item_y][item_x]`
    HOME_VECTOR,     // the lanes of `name`, or of each element if it is an array
    HOME_RECOMPUTED, // each loop that needs it declares it again
} HomeKind;

// A variable without a home is the same for all items, has a step, or lives within one turn.
typedef struct Home {
    HomeKind kind;
    Name *name;
    Dimensions dimensions; // of an array
    int64_t shift;         // added to an array's index
    Name *spill;           // of a vector: the array through which loops over the lanes reach it
} Home;

typedef struct Layout {
    Merge *merge;
    Context *cx;
    Shape *shape;
    bool is_lanes; // else the items are the copies
    Map homes;     // of a Symbol, or of an expression that was computed ahead
} Layout;

// One of the merged items: a number or a loop's counter in each dimension, NULL for the first.
typedef struct Item {
    Node *index[GROUP_DIMENSIONS];
} Item;

Layout *layout_create(Merge *merge, bool is_lanes);
Home *layout_home(const Layout *layout, const void *key);
Home *layout_settle(Layout *layout, const void *key, Home home);
int64_t layout_count(const Layout *layout, int dimension);
// The type that holds `type` for all lanes; NULL if there is none.
const Type *layout_wide_type(const Layout *layout, const Type *type);
// A declaration like the variable's own, with the author's array lengths, but of another type.
Node *layout_redeclare(Context *cx, const Node *variable, const Type *type, Node *initializer);

// A copy of an expression or statement as one item runs it.
Node *layout_rewrite(Layout *layout, const Node *node, Item item);
Node *layout_first(Layout *layout, const Node *node);
// A variable that became a vector, or an element of an array that did, with all of its lanes.
Node *layout_whole_vector(Layout *layout, const Node *place);
// A copy of a branch or loop that all items go through together, around new bodies.
typedef void EmitList(void *emitter, const Nodes *statements, Nodes *out);
Node *layout_together(Layout *layout, const Node *statement, EmitList *emit, void *emitter);

// Neighbouring statements that each item runs in one turn.
typedef struct Region {
    Nodes statements;
    Dimensions dimensions;
    Effects effects;
} Region;

// Adds a statement that each item runs, after flushing the region if it must not share the turn.
void region_add(Layout *layout, Region *region, Node *statement, Nodes *out);
// Whether a declaration that runs once may go ahead of the statements gathered so far.
bool region_admits_ahead(Layout *layout, const Region *region, const Node *statement);
// Appends the loops to `out`, and empties the region.
void region_flush(Layout *layout, Region *region, Nodes *out);

// The item whose indices are the counters of loops over those dimensions.
Item region_item(const Layout *layout, Dimensions dimensions);
// Appends, for that item, the declarations of the recomputed variables that `node` needs and that
// are not yet in `declared`.
void region_recompute(Layout *layout, const Node *node, Item item, Map *declared, Nodes *out);
// Loops around `body`. An entry of `ends` that is not NULL takes the place of the items' count.
Node *region_loops(const Layout *layout, Dimensions dimensions, Node *const *ends, Node *body,
                   bool is_unrolled);

// share.c: appends the loads that the copies in a region have in common, and gives them homes.
void share_loads(Layout *layout, const Region *region, Nodes *out);

#endif
