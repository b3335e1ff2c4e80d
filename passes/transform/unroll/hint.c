// A long nest reads better as a loop under `#pragma unroll`, and the driver then makes the same
// copies. Writing them out pays only where a later pass gains from seeing them.
#include "passes/transform/unroll/unroll.h"

#include "passes/analysis/affine.h"
#include "passes/rewrite/compose.h"

// Whether a trip loads what the next work-item along x or y loads on a neighbouring trip.
static bool slides(Context *cx, Polynomial address, Symbol *counter) {
    Polynomial by_trip, by_item;
    if (!polynomial_split(cx, address, atom_variable(counter), &by_trip, NULL) ||
        polynomial_equal(by_trip, polynomial_constant(0)))
        return false;
    for (int i = 0; i < 4; i++) {
        const Atom id = atom_query(i < 2 ? QUERY_GLOBAL_ID : QUERY_LOCAL_ID, i % 2);
        if (polynomial_split(cx, address, id, &by_item, NULL) &&
            (polynomial_equal(by_trip, by_item) ||
             polynomial_equal(by_trip, polynomial_scale(cx, by_item, -1))))
            return true;
    }
    return false;
}

// Written out, the taps of a filter lie a constant apart, and merged work-items share them.
static bool holds_filter(Context *cx, const Node *loop) {
    FOR_EACH_NODE (node, loop_body(loop)) {
        if (node->kind != NODE_INDEX || node->type->space == SPACE_PRIVATE ||
            effects_use(node) != USE_READ)
            continue;
        const Polynomial address = affine_address(cx, node).value;
        const Atoms atoms = polynomial_atoms(cx, address);
        FOR_EACH (atom, &atoms) {
            // A clamped coordinate becomes plain away from the edges.
            const bool may_hide_id = atom->kind == ATOM_OPAQUE && atom->node->kind == NODE_CALL;
            if (may_hide_id || (atom->kind == ATOM_VARIABLE && atom->symbol->is_changed &&
                                slides(cx, address, atom->symbol)))
                return true;
        }
    }
    return false;
}

bool hint_suffices(Context *cx, const Node *loop, Size size) {
    return size.statements > MAX_WRITTEN_STATEMENTS && !size.keeps_loop && !holds_filter(cx, loop);
}

bool hint_nest(Context *cx, Node *loop) {
    Nodes bare = {0};
    FOR_EACH_NODE (node, loop)
        if (loop_repeats(node) && loop_hint(node).kind == HINT_NONE)
            VECTOR_PUSH(cx, &bare, node);
    FOR_EACH (each, &bare)
        edit_set_child(cx, *each, LOOP_HINTS, compose_loop_hint(cx, "unroll"));
    return bare.count > 0;
}
