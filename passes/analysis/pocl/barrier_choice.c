#include "passes/analysis/pocl/barrier_choice.h"

#include <string.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"

bool barrier_choice_is_stop(Context *cx, const Node *node) {
    CountedLoop counted;
    if (!loop_repeats(node))
        return false;
    const int64_t trips = loop_analyze(cx, node, &counted) ? -1 : loop_trip_count(&counted);
    return trips < 0 || (trips > 1 && loop_hint(node).kind != HINT_FULL);
}

bool barrier_choice_may_stop(Context *cx, const Node *code) {
    const Nodes parts = function_with_callees(cx, code);
    FOR_EACH (part, &parts)
        FOR_EACH_NODE (node, *part)
            if (barrier_choice_is_stop(cx, node) || (effects_of_node(node) & EFFECT_BARRIER))
                return true;
    return false;
}

// LLVM lifts no test out of a loop with barriers, since it would have to copy them.
bool barrier_choice_may_lift(Context *cx, const Node *node) {
    return barrier_choice_is_stop(cx, node) && !(effects_of(node) & EFFECT_BARRIER);
}

static bool leaves_early(const Node *node) {
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        return node_is_loop(loop_of_jump(node));
    return node->kind == NODE_GOTO ||
           (node->kind == NODE_RETURN && node->parent->parent->kind != NODE_FUNCTION);
}

// PoCL writes many of its built-ins with tests, such as `sign` and `add_sat`.
static bool may_hide_test(const Node *node) {
    static const char *const straight[] = {"min", "max", "mad", "mul24", "mad24"};
    const Builtin *builtin = node->kind == NODE_CALL ? call_builtin(node) : NULL;
    if (!builtin || builtin->family == BUILTIN_REINTERPRET || query_of(node).dimension >= 0)
        return false;
    for (size_t i = 0; i < LENGTH_OF(straight); i++)
        if (call_is(node, straight[i]))
            return false;
    return true;
}

// Narrower than may_hide_test(): LLVM makes selects of what tests these have.
bool barrier_choice_is_branching_builtin(const Node *node) {
    static const char *const straight[] = {"fabs", "sqrt", "fma", "dot",
                                           "fmin", "fmax", "abs", "clamp"};
    if (!may_hide_test(node) || (effects_of_node(node) & (EFFECTS_SYNCHRONIZE | EFFECT_ATOMIC)))
        return false;
    const char *name = call_name(node);
    for (size_t i = 0; i < LENGTH_OF(straight); i++)
        if (strcmp(name, straight[i]) == 0)
            return false;
    const bool moves = string_starts_with(name, "vload") || string_starts_with(name, "vstore") ||
                       string_starts_with(name, "convert_");
    return !moves || strstr(name, "_half") || strstr(name, "_sat") || strstr(name, "_rt");
}

bool barrier_choice_is_test(const Node *node) {
    Value value;
    return (node_is_choice(node) || node->kind == NODE_SWITCH) &&
           !loop_evaluate(node->children[IF_CONDITION], &value);
}

static BarrierChoice own_choice(Context *cx, const Node *node, bool is_in_loop) {
    const bool is_test = barrier_choice_is_test(node);
    if (leaves_early(node) || (loop_repeats(node) && !loop_has_constant_trips(cx, node)) ||
        (is_test && barrier_choice_may_stop(cx, node)))
        return CHOICE_WRITTEN;
    return (is_test || may_hide_test(node)) && is_in_loop ? CHOICE_LIFTED : CHOICE_NONE;
}

static bool callee_chooses(Context *cx, const Node *call, bool is_in_loop) {
    const Nodes parts = function_with_callees(cx, call);
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (node, parts.items[i])
            if (own_choice(cx, node, is_in_loop || node_enclosing_loop(node)) != CHOICE_NONE)
                return true;
    return false;
}

BarrierChoice barrier_choice_of(Context *cx, const Node *node, bool is_in_loop) {
    if (call_candidates(cx, node).count == 0)
        return own_choice(cx, node, is_in_loop);
    if (barrier_choice_may_stop(cx, node) && callee_chooses(cx, node, false))
        return CHOICE_WRITTEN;
    return is_in_loop && callee_chooses(cx, node, true) ? CHOICE_LIFTED : CHOICE_NONE;
}
