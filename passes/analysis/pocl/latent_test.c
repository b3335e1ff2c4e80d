#include "passes/analysis/pocl/latent_test.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/pocl/barrier_choice.h"
#include "passes/analysis/pocl/builtin_code.h"

enum { MAX_NAMES = 64 }; // that are followed to their values

static bool may_have_two_states(const Node *node) {
    if (node->kind == NODE_CONDITIONAL || expression_is_truth(node) ||
        builtin_code_of(node) == CODE_SELECTS)
        return true;
    if (node->type->kind == TYPE_BOOL)
        return node->kind != NODE_PAREN && node->kind != NODE_ASSIGN &&
               (node->kind != NODE_NAME || (effects_use(node) & USE_READ));
    const bool is_operation = node->kind == NODE_BINARY || node->kind == NODE_ASSIGN;
    return is_operation && type_is_integer(type_lane(node->type)) &&
           (node->op == OP_BIT_AND || node->op == OP_SHIFT_RIGHT || node->op == OP_REMAINDER ||
            node->op == OP_DIVIDE);
}

static bool is_condition(const Node *node) {
    while (node->parent->kind == NODE_PAREN || node_is_unary(node->parent, OP_NOT))
        node = node->parent;
    return expression_is_logical(node->parent) || node_condition(node->parent) == node;
}

// Whether it is the same on every path: made of ids, sizes and the kernel's arguments.
static bool is_settled(const Node *value, int *names) {
    if (!value || (effects_of(value) & (EFFECTS_READ | EFFECTS_SIDE)))
        return false;
    FOR_EACH_NODE (node, value) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (call_definition(node))
            return false;
        if (!symbol || !symbol_is_variable(symbol))
            continue;
        if (!symbol_is_fixed_argument(symbol) &&
            (++*names > MAX_NAMES || !is_settled(effects_sole_value(symbol), names)))
            return false;
    }
    return true;
}

const Node *latent_test_of(const Node *node) {
    if (!node_is_expression(node) || !node->type || !may_have_two_states(node) ||
        is_condition(node))
        return NULL;
    const Node *test = node->kind == NODE_CONDITIONAL ? node->children[IF_CONDITION] : node;
    return is_settled(test, &(int){0}) ? NULL : test;
}
