// Counts the tests from each barrier to the next. LLVM may move the join of any of them, so each
// value that is worked out behind the first is taken for chosen.
#include "passes/analysis/pocl/kept_values.h"

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"
#include "passes/analysis/pocl/latent_test.h"
#include "passes/analysis/uniformity.h"

enum { SEVERAL = 2 };

// A stop is a barrier, or a loop that PoCL may add one to.
typedef struct Survey {
    Context *cx;
    const Uniformity *uniformity;
    Map stop_before; // by node: the last stop that starts before it, else the function
    Map last_use;    // by Symbol: the NAME
} Survey;

static bool is_barrier(const Node *node) {
    return effects_of_node(node) & EFFECT_BARRIER;
}

static bool is_stop(Context *cx, const Node *node) {
    return is_barrier(node) || barrier_choice_is_stop(cx, node) ||
           (node_is_loop(node) && (effects_of(node) & EFFECT_BARRIER));
}

static Survey survey_function(Context *cx, const Node *function) {
    Survey survey = {cx, .uniformity = uniformity_analyze(cx, function)};
    const Node *stop = function;
    FOR_EACH_NODE (node, function) {
        stop = is_stop(cx, node) ? node : stop;
        map_put(cx, &survey.stop_before, node, (Node *)stop);
        if (node->kind == NODE_NAME && node->symbol)
            map_put(cx, &survey.last_use, node->symbol, node);
    }
    return survey;
}

// ---- Tests ----

static bool is_test(const Node *node) {
    return barrier_choice_is_test(node) || latent_test_of(node);
}

static bool calls_test(Context *cx, const Node *node) {
    const Nodes parts = node->kind == NODE_CALL ? function_with_callees(cx, node) : (Nodes){0};
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (part, parts.items[i])
            if (is_test(part))
                return true;
    return false;
}

// A loop without barriers lays its trips end to end.
static int count_tests(Context *cx, const Node *node) {
    if (!is_test(node))
        return calls_test(cx, node) ? SEVERAL : 0;
    const Node *loop = node_enclosing_loop(node);
    return loop && !(effects_of(loop) & EFFECT_BARRIER) ? SEVERAL : 1;
}

// Those behind a loop's last barrier join the tests of the next trip, and of what follows.
static bool ends_in_test(Context *cx, const Node *loop) {
    bool is_open = false;
    FOR_EACH_NODE (node, loop_body(loop))
        is_open = !is_barrier(node) && (is_open || count_tests(cx, node) > 0);
    return is_open;
}

// ---- Values ----

static bool is_carried(const Survey *survey, const Node *write, const Symbol *variable) {
    for (const Node *loop = node_enclosing_loop(write);
         loop && !node_contains(loop_body(loop), variable->declaration);
         loop = node_enclosing_loop(loop))
        if (is_stop(survey->cx, loop))
            return true;
    return false;
}

static bool writes_kept_value(const Survey *survey, const Node *node) {
    const Symbol *variable = effects_variable_set_by(node);
    if (!symbol_is_private(variable))
        return effects_of_node(node) & EFFECT_WRITES_PRIVATE;
    if (!uniformity_of_symbol(survey->uniformity, variable))
        return false;
    const Node *use = map_get(&survey->last_use, variable);
    return variable->is_escaped || is_carried(survey, node, variable) ||
           (use && map_get(&survey->stop_before, use) != map_get(&survey->stop_before, node));
}

static bool holds_test(Context *cx, const Node *write) {
    FOR_EACH_NODE (node, write)
        if (count_tests(cx, node) > 0)
            return true;
    return false;
}

bool kept_values_may_be_chosen(Context *cx, const Node *function) {
    const Survey survey = survey_function(cx, function);
    int tests = 0;
    bool keeps = false;
    FOR_EACH_NODE (node, function) {
        if (node_is_loop(node) && (effects_of(node) & EFFECT_BARRIER) && ends_in_test(cx, node))
            return true;
        if (is_barrier(node) && !node_enclosing(node, NODE_IF)) { // whose arm may be dead
            tests = 0;
            keeps = false;
        }
        tests += count_tests(cx, node);
        // An earlier trip of a loop may have made any of its tests.
        const Node *loop = node_enclosing_loop(node);
        const bool is_in_plain_loop = loop && !(effects_of(loop) & EFFECT_BARRIER);
        keeps |= writes_kept_value(&survey, node) &&
                 (tests > 0 || holds_test(cx, is_in_plain_loop ? loop : node));
        if (keeps && tests >= SEVERAL)
            return true;
    }
    return false;
}
