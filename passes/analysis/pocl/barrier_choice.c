#include "passes/analysis/pocl/barrier_choice.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/builtin_code.h"
#include "passes/analysis/unrolled.h"

// In tree nodes. LLVM ignores the hint on a loop that would grow past some 16,000 instructions.
enum { MAX_HINTED_SIZE = 16000 };

bool barrier_choice_is_stop(Context *cx, const Node *node) {
    CountedLoop counted;
    if (!loop_repeats(node))
        return false;
    const int64_t trips = loop_analyze(cx, node, &counted) ? -1 : loop_trip_count(&counted);
    const bool is_unrolled =
        loop_hint(node).kind == HINT_FULL && unrolled_size(cx, node) <= MAX_HINTED_SIZE;
    return trips < 0 || (trips > 1 && !is_unrolled);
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
    return is_in_loop && (is_test || builtin_code_of(node) != CODE_STRAIGHT) ? CHOICE_LIFTED
                                                                             : CHOICE_NONE;
}

// Once one callee calls another in a loop, all count as being in it.
static bool callee_chooses(Context *cx, const Node *call, bool is_in_loop) {
    const Nodes parts = function_with_callees(cx, call);
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (node, parts.items[i])
            is_in_loop |= call_candidates(cx, node).count > 0 && node_enclosing_loop(node);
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
