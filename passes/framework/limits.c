#include "passes/framework/limits.h"

enum {
    RESERVED_BYTES = 160 << 20,
    BYTES_PER_KERNEL = 256 << 10, // about what -O2 takes for a small one
    MOST_KERNELS = 1536,          // that count, so that the whole stays below 1 GiB
};

static bool is_else_if(const Node *node) {
    return node->kind == NODE_IF && node_is(node->parent, NODE_IF) &&
           node->parent->children[IF_ELSE] == node;
}

static bool adds_level(const Node *node, bool counts_arms) {
    if (node->kind == NODE_CONDITIONAL || is_else_if(node))
        return counts_arms;
    return node->kind == NODE_IF || node->kind == NODE_SWITCH || node_is_loop(node) ||
           (node->kind == NODE_BLOCK && node_is(node->parent, NODE_BLOCK));
}

static int nesting(const Node *node, bool counts_arms) {
    int deepest = 0;
    FOR_EACH_CHILD (child, node) {
        const int depth = nesting(child, counts_arms);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + adds_level(node, counts_arms);
}

int limits_nesting(const Node *root) {
    return nesting(root, false);
}

int limits_nesting_with_arms(const Node *root) {
    return nesting(root, true);
}

void limits_grant_memory(Context *cx, size_t kernels) {
    cx->limit += (kernels < MOST_KERNELS ? kernels : MOST_KERNELS) * BYTES_PER_KERNEL;
}

bool limits_leave_memory(const Context *cx) {
    return cx->allocated + RESERVED_BYTES <= cx->limit;
}
