// Recognises the tests and limits that keep a coordinate within its range.
#include "passes/analysis/edge.h"

#include "frontend/sema/builtin.h"

// No filter's border is much wider, and no range much shorter.
enum { EDGE_WIDTH = 16 };

bool edge_is_lower(int64_t bound) {
    return bound <= EDGE_WIDTH;
}

bool edge_is_limit(const Node *node) {
    return call_is(node, "min") || call_is(node, "max") || call_is(node, "clamp");
}

bool edge_is_upper_limit(const Node *call, uint32_t index) {
    return call_is(call, "min") || index == 3;
}

static bool may_yield_product(const Node *expression) {
    const Node *node = expression_strip_signs(expression);
    if (node->kind == NODE_CONDITIONAL)
        return (node->children[IF_THEN] && may_yield_product(node->children[IF_THEN])) ||
               may_yield_product(node->children[IF_ELSE]);
    if (node->kind == NODE_CAST || node_is_binary(node, OP_COMMA))
        return may_yield_product(node->children[node->count - 1]);
    return expression_may_fuse(node);
}

static bool may_feed_sum(const Node *expression) {
    const Node *user = node_user(expression);
    if (user->kind == NODE_CONDITIONAL || user->kind == NODE_CAST || user->kind == NODE_VECTOR ||
        user->kind == NODE_UNARY || node_is_binary(user, OP_COMMA))
        return may_feed_sum(user);
    return user->op == OP_ADD || user->op == OP_SUBTRACT;
}

bool edge_choice_parts_product(const Node *choice) {
    return choice->kind == NODE_CONDITIONAL && may_yield_product(choice) && may_feed_sum(choice);
}
