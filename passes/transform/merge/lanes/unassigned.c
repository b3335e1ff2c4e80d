// Vector code reads lanes that the original had yet to assign: to select among them, to copy them
// for a loop over the lanes, or to compute what a mask then discards. A compiler may take such a
// read for a path that never runs, so the variables concerned start at zero.
#include "passes/transform/merge/lanes/lanes.h"

// Whether, within `scope`, some lanes may come to the use and others not.
static bool splits_lanes(const Lanes *lanes, const Node *use, const Node *scope) {
    for (const Node *outer = use; outer && outer != scope; outer = outer->parent) {
        if (node_is_choice(outer) && !(outer->flags & NODE_UNIFORM) &&
            lanes_differ(lanes, outer->children[IF_CONDITION]))
            return true;
        if (node_is_loop(outer) &&
            shape_divergence(lanes->layout->shape, outer).execution == EXECUTION_DIVERGENT)
            return true;
    }
    return false;
}

// Elsewhere, the merged code reads only what every lane read. An assignment under a mask reads too.
static bool may_be_read_idly(const Lanes *lanes, const Symbol *symbol) {
    FOR_EACH (use, &symbol->uses)
        if (!node_is_in_fallback(*use) &&
            splits_lanes(lanes, *use, symbol->declaration->parent->parent))
            return true;
    return false;
}

// Of the wide form of `type`, or of the type itself if `lanes` is NULL.
static Node *zeros(Context *cx, Lanes *lanes, const Type *type) {
    Node *zero = build_int(cx, 0);
    if (type->kind != TYPE_ARRAY && lanes)
        return vector_of(lanes, zero, type);
    if (type->kind != TYPE_ARRAY)
        return type->kind == TYPE_VECTOR ? build_conversion(cx, type_unqualified(cx, type), zero)
                                         : zero;
    const Node *model = quote_statement(cx, "int zeros[] = {$1};", zeros(cx, lanes, type->element));
    return statement_variable(model)->children[VARIABLE_INITIALIZER];
}

Node *unassigned_vector_value(Lanes *lanes, const Symbol *symbol) {
    if (symbol->type->kind != TYPE_ARRAY)
        return build_int(lanes->cx, 0);
    return may_be_read_idly(lanes, symbol) ? zeros(lanes->cx, lanes, symbol->type) : NULL;
}

void unassigned_start_shared(Lanes *lanes, const Node *statement, Node *copy) {
    Context *cx = lanes->cx;
    for (uint32_t i = 1; statement->kind == NODE_DECLARATION && i < statement->count; i++) {
        const Node *variable = statement->children[i];
        const Symbol *symbol = variable->symbol;
        if (!symbol_is_private(symbol) || variable->children[VARIABLE_INITIALIZER] ||
            !type_is_arithmetic(type_lane(type_innermost(symbol->type))) ||
            effects_sole_value(symbol) || !may_be_read_idly(lanes, symbol))
            continue;
        edit_set_child(cx, copy->children[i], VARIABLE_INITIALIZER, zeros(cx, NULL, symbol->type));
    }
}
