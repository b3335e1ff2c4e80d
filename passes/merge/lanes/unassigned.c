// Vector code reads lanes that the original had yet to assign: to select among them, to copy them
// for a loop over the lanes, or to compute what a mask then discards. A compiler may take such a
// read for a path that never runs, so the variables concerned start at zero.
#include "passes/merge/lanes/lanes.h"

// Whether a test below `scope` decides if the use runs; if `must_differ`, one that splits the
// lanes.
static bool is_under_test(const Lanes *lanes, const Node *use, const Node *scope,
                          bool must_differ) {
    for (const Node *outer = use; outer && outer != scope; outer = outer->parent) {
        if (node_is_choice(outer) &&
            (!must_differ || lanes_differ(lanes, outer->children[IF_CONDITION])))
            return true;
        if (node_is_loop(outer) && lanes_differ(lanes, loop_condition(outer)))
            return true;
    }
    return false;
}

// An array that is filled first of all, as most are, is spared the cost.
static bool may_be_read_idly(const Lanes *lanes, const Symbol *symbol) {
    const Node *scope = symbol->declaration->parent->parent;
    if (symbol->uses.count == 0 || !is_under_test(lanes, symbol->uses.items[0], scope, false))
        return false;
    FOR_EACH (use, &symbol->uses)
        if ((effects_use(*use) & USE_READ) && is_under_test(lanes, *use, scope, true))
            return true;
    return false;
}

static Node *zeros(Lanes *lanes, const Type *type) {
    Context *cx = lanes->cx;
    if (type->kind != TYPE_ARRAY)
        return vector_of(lanes, build_int(cx, 0), type);
    const Node *model = quote_statement(cx, "int zeros[] = {$1};", zeros(lanes, type->element));
    return statement_variable(model)->children[VARIABLE_INITIALIZER];
}

Node *unassigned_vector_value(Lanes *lanes, const Symbol *symbol) {
    if (symbol->type->kind != TYPE_ARRAY)
        return build_int(lanes->cx, 0);
    return may_be_read_idly(lanes, symbol) ? zeros(lanes, symbol->type) : NULL;
}

void unassigned_start_shared(Lanes *lanes, const Node *statement, Node *copy) {
    const Node *variable = statement_variable(statement);
    if (variable && !variable->children[VARIABLE_INITIALIZER] &&
        symbol_is_private(variable->symbol) && type_is_arithmetic(type_lane(variable->type)) &&
        may_be_read_idly(lanes, variable->symbol))
        edit_set_child(lanes->cx, statement_variable(copy), VARIABLE_INITIALIZER,
                       build_int(lanes->cx, 0));
}
