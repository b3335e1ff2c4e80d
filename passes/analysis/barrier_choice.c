// Work-items surely part at a comparison whose sides differ by ids that cannot cancel.
#include "passes/analysis/barrier_choice.h"

#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/range.h"

// ---- Where work-items part ----

static bool sides_differ(Context *cx, const Node *left, const Node *right) {
    const Atoms atoms = polynomial_atoms(
        cx, polynomial_subtract(cx, affine_of(cx, left).value, affine_of(cx, right).value));
    unsigned kinds = 0;
    FOR_EACH (atom, &atoms)
        if (atom->kind == ATOM_QUERY && query_is_id(atom->query.kind))
            kinds |= 1U << atom->query.kind;
    return __builtin_popcount(kinds) == 1;
}

// As in `id >= 0`.
static bool may_be_decided_by_type(const Node *side, const Node *other) {
    const Range range = range_of_type(node_strip(other)->type);
    int64_t value;
    return constant_integer(side, &value) && (value <= 0 || value >= range.most);
}

static bool parts_at(Context *cx, const Node *test) {
    test = node_strip(test);
    if (!expression_is_comparison(test))
        return false;
    const Node *left = test->children[LEFT], *right = test->children[RIGHT];
    const bool is_ordered = test->op != OP_EQUAL && test->op != OP_NOT_EQUAL;
    return sides_differ(cx, left, right) && !(is_ordered && (may_be_decided_by_type(left, right) ||
                                                             may_be_decided_by_type(right, left)));
}

static bool parts_on_way_in(Context *cx, const Node *test) {
    test = node_strip(test);
    return node_is_binary(test, OP_AND) ? parts_on_way_in(cx, test->children[LEFT]) ||
                                              parts_on_way_in(cx, test->children[RIGHT])
                                        : parts_at(cx, test);
}

static bool parts_in_loop(Context *cx, const Node *loop) {
    CountedLoop counted;
    return loop->kind != NODE_DO && !loop_analyze(cx, loop, &counted) && counted.counter.start &&
           counted.bound && sides_differ(cx, counted.counter.start, counted.bound);
}

static bool may_be_shared(Context *cx, const Node *node) {
    for (; node->kind != NODE_FUNCTION; node = node->parent) {
        const Node *parent = node->parent;
        if (node_is_loop(parent) && node == loop_body(parent) && parts_in_loop(cx, parent))
            return false;
        if (parent->kind == NODE_IF && node_index(node) != IF_CONDITION &&
            (node_index(node) == IF_THEN ? parts_on_way_in
                                         : parts_at)(cx, parent->children[IF_CONDITION]))
            return false;
    }
    return true;
}

// ---- Stops ----

static bool stays_loop(Context *cx, const Node *node) {
    CountedLoop counted;
    if (!loop_repeats(node))
        return false;
    const int64_t trips = loop_analyze(cx, node, &counted) ? -1 : loop_trip_count(&counted);
    return trips < 0 || (trips > 1 && loop_hint(node).kind != HINT_FULL);
}

static bool is_in_shared_loop(Context *cx, const Node *node) {
    for (const Node *loop = node_enclosing_loop(node); loop && !(effects_of(loop) & EFFECT_BARRIER);
         loop = node_enclosing_loop(loop))
        if (stays_loop(cx, loop) && may_be_shared(cx, loop_body(loop)))
            return true;
    return false;
}

bool barrier_choice_is_stop(Context *cx, const Node *node) {
    return stays_loop(cx, node) &&
           (may_be_shared(cx, loop_body(node)) || is_in_shared_loop(cx, node));
}

bool barrier_choice_may_stop(Context *cx, const Node *code) {
    const Nodes parts = function_with_callees(cx, code);
    FOR_EACH (part, &parts)
        FOR_EACH_NODE (node, *part)
            if (stays_loop(cx, node) || (effects_of_node(node) & EFFECT_BARRIER))
                return true;
    return false;
}

// ---- Choices ----

static bool leaves_early(const Node *node) {
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        return node_is_loop(loop_of_jump(node));
    return node->kind == NODE_GOTO ||
           (node->kind == NODE_RETURN && node->parent->parent->kind != NODE_FUNCTION);
}

static BarrierChoice own_choice(Context *cx, const Node *node, bool is_called_in_loop) {
    Value value;
    if (leaves_early(node))
        return may_be_shared(cx, node) ? CHOICE_WRITTEN : CHOICE_NONE;
    if (loop_repeats(node))
        return !loop_has_constant_trips(cx, node) && may_be_shared(cx, loop_body(node))
                   ? CHOICE_WRITTEN
                   : CHOICE_NONE;
    if ((!node_is_choice(node) && node->kind != NODE_SWITCH) ||
        loop_evaluate(node->children[IF_CONDITION], &value) ||
        parts_at(cx, node->children[IF_CONDITION]))
        return CHOICE_NONE;
    if (may_be_shared(cx, node->children[IF_THEN]) && barrier_choice_may_stop(cx, node))
        return CHOICE_WRITTEN;
    return is_called_in_loop || is_in_shared_loop(cx, node) ? CHOICE_LIFTED : CHOICE_NONE;
}

static bool callee_chooses(Context *cx, const Node *call, bool is_in_loop) {
    const Nodes parts = function_with_callees(cx, call);
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (node, parts.items[i])
            if (own_choice(cx, node, is_in_loop) != CHOICE_NONE)
                return true;
    return false;
}

BarrierChoice barrier_choice_of(Context *cx, const Node *node) {
    if (call_candidates(cx, node).count == 0)
        return own_choice(cx, node, false);
    if (may_be_shared(cx, node) && barrier_choice_may_stop(cx, node) &&
        callee_chooses(cx, node, false))
        return CHOICE_WRITTEN;
    return is_in_shared_loop(cx, node) && callee_chooses(cx, node, true) ? CHOICE_LIFTED
                                                                         : CHOICE_NONE;
}
