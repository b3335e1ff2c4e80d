// Merges the copies. Branches and loops that all items take alike, barriers and whatever is the
// same for all stay as they are; each run of other statements gets a loop over the items, and only
// over the dimensions in which it differs:
//
//     for (int k = 0; k < n; k++)              for (int k = 0; k < n; k++) {
//         sum += a[row * n + k] * b[k];            float b_shared = b[k];
//                                                  for (int item_y = 0; item_y < 4; item_y++)
//                                                      sum[item_y] += a[(row + item_y) * n + k]
//                                                                     * b_shared;
//                                              }
#include "passes/analysis/contraction.h"
#include "passes/analysis/loop.h"
#include "passes/rewrite/compose.h"
#include "passes/transform/merge/items/layout.h"

enum { MAX_UNROLLED_TRIPS = 32, MAX_UNROLLED_NODES = 100 };

// An index is cheaper to work out again than to keep in an array, and the compiler can see more.
static bool settle_recomputed(Layout *layout, const Node *statement) {
    const Node *variable = statement_variable(statement);
    if (!variable || !shape_can_recompute(layout->shape, variable->symbol))
        return false;
    layout_settle(layout, variable->symbol, (Home){.kind = HOME_RECOMPUTED});
    return true;
}

// A short loop around the items' loops is unrolled, so that each item's neighbouring loads can
// become one, and the ends of those loops become constants.
static void hint_unrolling(Layout *layout, const Node *loop, Node *shared) {
    Context *cx = layout->cx;
    CountedLoop counted = {0};
    if (loop->kind != NODE_FOR || loop->children[LOOP_HINTS] ||
        node_size(loop) > MAX_UNROLLED_NODES || loop_analyze(cx, loop, &counted) ||
        ((counted.effects & EFFECTS_MEETING) && !layout->merge->is_serial) ||
        node_collect(cx, loop, NODE_FOR).count > 1 ||
        contraction_find_rounded(cx, loop, loop, &(Assumptions){0}))
        return;
    const int64_t trips = loop_trip_count(&counted);
    if (trips > 1 && trips <= MAX_UNROLLED_TRIPS)
        edit_set_child(cx, shared, LOOP_HINTS, compose_loop_hint(cx, "unroll"));
}

static void emit_list(void *emitter, const Nodes *statements, Nodes *out) {
    Layout *layout = emitter;
    Region region = {0};
    FOR_EACH (statement, statements) {
        const Execution execution = shape_divergence(layout->shape, *statement).execution;
        if (execution == EXECUTION_DIVERGENT && !settle_recomputed(layout, *statement)) {
            region_add(layout, &region, *statement, out);
            continue;
        }
        if (!region_admits_ahead(layout, &region, *statement))
            region_flush(layout, &region, out);
        Node *shared = execution == EXECUTION_CONVERGENT
                           ? layout_together(layout, *statement, emit_list, layout)
                           : layout_first(layout, *statement);
        if (execution == EXECUTION_CONVERGENT)
            hint_unrolling(layout, *statement, shared);
        VECTOR_PUSH(layout->cx, out, shared);
    }
    region_flush(layout, &region, out);
}

void merge_copies(Merge *merge) {
    normalize_for_copies(merge);
    Layout *layout = layout_create(merge, false);
    merge_install(merge, layout_together(layout, merge_body(merge), emit_list, layout));
}
