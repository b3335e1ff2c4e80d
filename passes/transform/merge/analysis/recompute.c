// Variables that an item can work out again from their initializers, rather than keep.
#include "passes/transform/merge/analysis/shape.h"

// Whether only the head of a loop around `place` ever changes the variable.
static bool is_steady_at(const Symbol *symbol, const Node *place) {
    if (symbol->is_escaped && symbol->type->space == SPACE_PRIVATE)
        return false;
    if (!symbol->is_changed || symbol->type->space != SPACE_PRIVATE)
        return true;
    FOR_EACH (use, &symbol->uses) {
        if (!(effects_use(*use) & USE_WRITE))
            continue;
        const Node *loop = node_statement(*use);
        if (node_is(loop->parent, NODE_FOR) && loop == loop->parent->children[FOR_INIT])
            loop = loop->parent;
        if (loop->kind != NODE_FOR || !node_contains(loop_body(loop), place))
            return false;
    }
    return true;
}

static bool can_recompute(Shape *shape, const Symbol *symbol) {
    if (!shape_owns_variable(shape, symbol) ||
        !(symbol->type->kind == TYPE_POINTER || type_is_integer(type_lane(symbol->type))))
        return false;
    const Node *declaration = symbol->declaration;
    const Node *initializer = declaration->children[VARIABLE_INITIALIZER];
    if (symbol->is_changed || map_has(&shape->hidden, symbol) || !initializer ||
        !node_is_expression(initializer) ||
        (effects_of(initializer) & (EFFECTS_SIDE | EFFECTS_READ)))
        return false;
    FOR_EACH_NODE (node, initializer) {
        if (node->kind == NODE_BLOCK_VALUE || (node->kind == NODE_CALL && !call_builtin(node)))
            return false;
        const Symbol *operand = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!operand)
            continue;
        if (map_has(&shape->hidden, operand) || !is_steady_at(operand, declaration))
            return false;
        if (shape_symbol_varies(shape, operand) && !step_is_shared(shape, operand) &&
            !shape_can_recompute(shape, operand))
            return false;
    }
    return true;
}

bool shape_can_recompute(Shape *shape, const Symbol *symbol) {
    // A variable that its own initializer mentions meets its entry, which is still empty.
    if (!map_has(&shape->recomputable, symbol)) {
        map_put(shape->cx, &shape->recomputable, symbol, NULL);
        map_put(shape->cx, &shape->recomputable, symbol,
                can_recompute(shape, symbol) ? shape : NULL);
    }
    return map_get(&shape->recomputable, symbol) != NULL;
}
