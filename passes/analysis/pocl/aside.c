#include "passes/analysis/pocl/aside.h"

#include "passes/analysis/affine.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/launch_sum.h"

static bool is_made_of_guards(Context *cx, const Node *test) {
    test = node_strip(test);
    if (expression_is_logical(test))
        return is_made_of_guards(cx, test->children[LEFT]) &&
               is_made_of_guards(cx, test->children[RIGHT]);
    if (!expression_is_comparison(test) || !type_is_integer(test->children[LEFT]->type) ||
        !type_is_integer(test->children[RIGHT]->type))
        return false;
    return launch_sum_is(cx, affine_of(cx, test->children[LEFT]).value) &&
           launch_sum_is(cx, affine_of(cx, test->children[RIGHT]).value);
}

static bool ends_function(const Node *statement) {
    for (; statement->parent->kind != NODE_FUNCTION; statement = statement->parent)
        if (node_is_loop(statement->parent) ||
            (statement->parent->kind == NODE_BLOCK &&
             node_index(statement) + 1 < statement->parent->count))
            return false;
    return true;
}

static bool is_in_loop_without_trips(Context *cx, const Node *node) {
    for (const Node *loop = node_enclosing_loop(node); loop; loop = node_enclosing_loop(loop))
        if (loop_repeats(loop) && !loop_has_constant_trips(cx, loop))
            return true;
    return false;
}

// A `return` may stand under any guard, and other code under one that the rest is under too.
static bool is_chosen(Context *cx, const Node *node) {
    for (const Node *choice = node->parent; choice; choice = choice->parent) {
        if (!node_is_choice(choice))
            continue;
        if (!is_made_of_guards(cx, node_condition(choice)))
            return true;
        if (node->kind != NODE_RETURN &&
            (choice->kind != NODE_IF || choice->children[IF_ELSE] || !ends_function(choice)))
            return true;
    }
    return false;
}

bool aside_may_end_path(Context *cx, const Node *kernel) {
    int nests = 0; // one alone is the kernel's whole work
    FOR_EACH_NODE (node, kernel)
        nests += loop_repeats(node) && !node_enclosing_loop(node);
    bool may_have_left = false;
    FOR_EACH_NODE (node, kernel) {
        may_have_left |= node->kind == NODE_RETURN && is_chosen(cx, node);
        const bool is_call = node->kind == NODE_CALL && (effects_of_node(node) & EFFECTS_SIDE);
        if (!loop_repeats(node) && !(is_call && nests > 1))
            continue;
        if (may_have_left || is_chosen(cx, node) ||
            (nests > 1 && is_in_loop_without_trips(cx, node)))
            return true;
    }
    return false;
}
