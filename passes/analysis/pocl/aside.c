#include "passes/analysis/pocl/aside.h"

#include "frontend/options.h"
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

// Other than by a guard that comes before all loops, and only returns or else holds all the rest.
static bool is_chosen(Context *cx, const Node *node, const Node *first_loop) {
    for (const Node *choice = node->parent; choice; choice = choice->parent) {
        if (!node_is_choice(choice))
            continue;
        if (!is_made_of_guards(cx, node_condition(choice)) ||
            (first_loop && !node_contains(choice, first_loop)))
            return true;
        if (choice->kind != NODE_IF || choice->children[IF_ELSE])
            return true;
        if (node->kind == NODE_RETURN ? (effects_of(choice) & EFFECTS_SIDE) != EFFECT_RETURNS
                                      : !ends_function(choice))
            return true;
    }
    return false;
}

static bool stays_on_any_path(const Node *node) {
    if (node->kind == NODE_VARIABLE)
        return node->symbol && node->symbol->type->is_volatile;
    return effects_of_node(node) & (node->kind == NODE_CALL ? EFFECTS_SIDE : EFFECT_VOLATILE);
}

bool aside_may_end_path(Context *cx, const Node *kernel) {
    int loops = 0, nests = 0; // one alone is the kernel's whole work
    FOR_EACH_NODE (node, kernel) {
        loops += loop_repeats(node);
        nests += loop_repeats(node) && !node_enclosing_loop(node);
    }
    // Any float that LLVM finds to overflow is then undefined.
    if (loops > 1 && cx->options->finite_math)
        return true;
    bool may_have_left = false;
    const Node *first_loop = NULL;
    FOR_EACH_NODE (node, kernel) {
        first_loop = !first_loop && loop_repeats(node) ? node : first_loop;
        may_have_left |= node->kind == NODE_RETURN && (first_loop || is_chosen(cx, node, NULL));
        if (!loop_repeats(node) && !(nests > 1 && stays_on_any_path(node)))
            continue;
        if (may_have_left || call_definition(node) || is_chosen(cx, node, first_loop) ||
            (nests > 1 && is_in_loop_without_trips(cx, node)))
            return true;
    }
    return false;
}
