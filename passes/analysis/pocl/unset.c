#include "passes/analysis/pocl/unset.h"

#include "passes/analysis/effects.h"

// Whether each path through the node sets the variable, or returns. For NULL, only the latter.
static bool always_sets(const Node *node, const Symbol *variable) {
    if (!node)
        return false;
    switch (node->kind) {
    case NODE_RETURN:
        return true;
    case NODE_IF:
        return always_sets(node->children[IF_THEN], variable) &&
               always_sets(node->children[IF_ELSE], variable);
    case NODE_ASSIGN:
        return (variable && expression_symbol(node->children[LEFT]) == variable) ||
               always_sets(node->children[RIGHT], variable);
    default:
        break;
    }
    if (node_is_loop(node))
        return always_sets(loop_init(node), variable);
    if (node->kind != NODE_BLOCK && node->kind != NODE_EXPRESSION && node->kind != NODE_PAREN &&
        !node_is_binary(node, OP_COMMA))
        return false;
    FOR_EACH_CHILD (part, node)
        if (always_sets(part, variable))
            return true;
    return false;
}

static bool is_set_at(const Node *use) {
    const Node *scope = node_enclosing(use->symbol->declaration, NODE_DECLARATION)->parent;
    for (const Node *node = use; node != scope; node = node->parent) {
        const Node *outer = node->parent;
        if (node_is_loop(outer) && node != loop_init(outer) && always_sets(outer, use->symbol))
            return true;
        for (uint32_t i = node_index(node); outer->kind == NODE_BLOCK && i-- > 0;)
            if (always_sets(outer->children[i], use->symbol))
                return true;
    }
    return false;
}

// A test of an unset float is decided, and ends no path.
static bool matters(const Type *type, bool floats_matter) {
    return type->kind != TYPE_VOID &&
           (floats_matter || !type_is_floating(type_lane(type_innermost(type))));
}

static bool may_be_read_unset(const Node *declaration) {
    const Symbol *variable = declaration->symbol;
    const Node *value = declaration->children[VARIABLE_INITIALIZER];
    if (value)
        return effects_mentions(value, variable) ||
               (value->kind == NODE_INITIALIZERS && variable->type->kind == TYPE_POINTER);
    FOR_EACH (use, &variable->uses)
        if (node_is_live(*use) && (effects_use(*use) & (USE_READ | USE_ADDRESS)) &&
            !is_set_at(*use))
            return true;
    return false;
}

bool unset_may_be_read(const Node *function, bool floats_matter) {
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_VARIABLE && symbol_is_private(node->symbol) &&
            matters(node->symbol->type, floats_matter) && may_be_read_unset(node))
            return true;
    return matters(function->type->element, floats_matter) &&
           !always_sets(function->children[FUNCTION_BODY], NULL);
}
