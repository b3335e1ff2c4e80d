// Recognises the tests and limits that keep a coordinate within its range.
#include "passes/analysis/edge.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "passes/analysis/effects.h"

// No filter's border is much wider, and no range much shorter.
enum { EDGE_WIDTH = 16 };
// Each comparison looks at this many uses of its bound, which keeps the time linear.
enum { MAX_USES_SEARCHED = 16 };

bool edge_is_lower(int64_t bound) {
    return bound <= EDGE_WIDTH;
}

const Node *edge_meaning(const Node *expression) {
    const Node *value = effects_sole_value(expression_symbol(expression));
    return node_strip(value ? value : expression);
}

// A radius is subtracted somewhere, as in `width - radius`; a size is not.
static bool is_radius(const Symbol *symbol) {
    for (size_t i = 0; symbol && i < symbol->uses.count && i < MAX_USES_SEARCHED; i++) {
        const Node *use = symbol->uses.items[i], *user = node_user(use);
        if (node_is_unary(user, OP_NEGATE) ||
            (node_is_binary(user, OP_SUBTRACT) && node_strip(user->children[RIGHT]) == use &&
             user->parent->kind != NODE_CONDITIONAL && user->parent->kind != NODE_ASSIGN))
            return true;
    }
    return false;
}

EdgeGuess edge_guess(const Node *id, const Node *bound) {
    int64_t constant = 0;
    if (constant_integer(edge_meaning(bound), &constant))
        return (EdgeGuess){edge_is_lower(constant), true};
    if (is_radius(expression_symbol(bound)))
        return (EdgeGuess){true, false};
    return (EdgeGuess){false, node_is_binary(edge_meaning(bound), OP_SUBTRACT) ||
                                  node_is_binary(edge_meaning(id), OP_ADD)};
}

bool edge_is_limit(const Node *node) {
    return call_is(node, "min") || call_is(node, "max") || call_is(node, "clamp");
}

bool edge_is_upper_limit(const Node *call, uint32_t index) {
    return call_is(call, "min") || index == 3;
}
