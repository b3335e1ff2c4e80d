// Work-items surely part at a comparison whose sides differ by ids that cannot cancel, if it may
// come out either way.
#include "passes/analysis/barrier_choice.h"

#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/range.h"

// ---- Where work-items part ----

typedef struct Comparison {
    const Node *left, *right;
    Operator op;
} Comparison;

// As in `id >= 0`.
static bool may_be_decided_by_type(const Node *side, const Node *other) {
    int64_t value;
    return constant_integer(side, &value) &&
           (value <= 0 || value >= range_of_type(node_strip(other)->type).most);
}

// Whether `difference` is zero for some value of the id, and has either sign around that.
static bool crosses_zero(Context *cx, Polynomial difference, Atom id, bool is_ordered) {
    Polynomial coefficient, rest;
    int64_t factor, offset;
    if (!polynomial_split(cx, difference, id, &coefficient, &rest) ||
        !polynomial_is_constant(coefficient, &factor) || (factor != 1 && factor != -1))
        return false;
    return !polynomial_is_constant(rest, &offset) ||
           (offset == 0 ? !is_ordered : (offset < 0) != (factor < 0));
}

static bool parts(Context *cx, Comparison test) {
    const bool is_ordered = test.op != OP_EQUAL && test.op != OP_NOT_EQUAL;
    if (is_ordered && (may_be_decided_by_type(test.left, test.right) ||
                       may_be_decided_by_type(test.right, test.left)))
        return false;
    const Polynomial difference =
        polynomial_subtract(cx, affine_of(cx, test.left).value, affine_of(cx, test.right).value);
    const Atoms atoms = polynomial_atoms(cx, difference);
    unsigned kinds = 0;
    bool crosses = false;
    FOR_EACH (atom, &atoms) {
        if (atom->kind == ATOM_QUERY && query_is_id(atom->query.kind)) {
            kinds |= 1U << atom->query.kind;
            crosses |= crosses_zero(cx, difference, *atom, is_ordered);
        }
    }
    return crosses && __builtin_popcount(kinds) == 1;
}

static bool parts_at(Context *cx, const Node *test) {
    test = node_strip(test);
    return expression_is_comparison(test) &&
           parts(cx, (Comparison){test->children[LEFT], test->children[RIGHT], test->op});
}

static bool parts_on_way_in(Context *cx, const Node *test) {
    test = node_strip(test);
    return node_is_binary(test, OP_AND) ? parts_on_way_in(cx, test->children[LEFT]) ||
                                              parts_on_way_in(cx, test->children[RIGHT])
                                        : parts_at(cx, test);
}

// On the way in. That they leave it at different trips is nothing to PoCL.
static bool parts_in_loop(Context *cx, const Node *loop) {
    CountedLoop counted;
    return loop->kind != NODE_DO && !loop_analyze(cx, loop, &counted) && counted.counter.start &&
           counted.bound &&
           parts(cx, (Comparison){counted.counter.start, counted.bound, counted.comparison});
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
    const Nodes pieces = function_with_callees(cx, code);
    FOR_EACH (piece, &pieces)
        FOR_EACH_NODE (node, *piece)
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
    const Nodes pieces = function_with_callees(cx, call);
    for (size_t i = 1; i < pieces.count; i++)
        FOR_EACH_NODE (node, pieces.items[i])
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
