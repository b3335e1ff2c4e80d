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
#include "passes/merge/layout.h"

// An index is cheaper to work out again than to keep in an array, and the compiler can see more.
static bool settle_recomputed(Layout *layout, const Node *statement) {
    const Node *variable = declared_variable(statement);
    if (!variable || !linear_is_recomputable(layout->shape, variable->symbol))
        return false;
    layout_settle(layout, variable->symbol, (Home){.kind = HOME_RECOMPUTED});
    return true;
}

static void emit_list(void *emitter, const Nodes *statements, Nodes *out) {
    Layout *layout = emitter;
    Region region = {0};
    FOR_EACH (statement, statements) {
        const Pace pace = shape_role(layout->shape, *statement).pace;
        if (pace == PACE_EACH && !settle_recomputed(layout, *statement)) {
            region_add(layout, &region, *statement, out);
            continue;
        }
        if (!region_admits_ahead(layout, &region, *statement))
            region_flush(layout, &region, out);
        Node *shared = pace == PACE_TOGETHER
                           ? layout_together(layout, *statement, emit_list, layout)
                           : layout_first(layout, *statement);
        VECTOR_PUSH(layout->cx, out, shared);
    }
    region_flush(layout, &region, out);
}

void merge_copies(Merge *merge) {
    normalize_for_copies(merge);
    Layout *layout = layout_create(merge, false);
    merge_install(merge, layout_together(layout, merge_body(merge), emit_list, layout));
}
