#include "passes/plan/profile/indices.h"

#include "passes/analysis/effects.h"

static bool follows_from_indices(const Map *indices, const Node *value, const Symbol *itself) {
    if (effects_of(value) & (EFFECTS_READ | EFFECT_ATOMIC))
        return false;
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) && node->symbol != itself &&
            node->symbol->kind != SYMBOL_PARAMETER && !map_has(indices, node->symbol))
            return false;
    return true;
}

bool variable_is_index(const Node *variable, const Map *indices) {
    const Symbol *symbol = variable->symbol;
    const Node *loop = node_enclosing_loop(variable);
    if (!type_is_integer(variable->type))
        return variable->type->kind == TYPE_POINTER;
    FOR_EACH (use, &symbol->uses)
        if ((effects_use(*use) & USE_WRITE) &&
            (node_enclosing_loop(*use) != loop ||
             !follows_from_indices(indices, node_user(*use), symbol)))
            return false;
    const Node *first = variable->children[VARIABLE_INITIALIZER];
    return !first || follows_from_indices(indices, first, symbol);
}
