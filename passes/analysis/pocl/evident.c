// Of the author's tests only one form counts: a comparison of an id with literals, sizes and the
// kernel's arguments. LLVM knows too much of masks, tables, helpers and joined tests to admit more.
#include "passes/analysis/pocl/evident.h"

#include <stdlib.h>

#include "frontend/tree/operator.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/range.h"

enum { MAX_DEPTH = 8 }; // of a test, through its variables

struct Evidence {
    Context *cx;
    const Uniformity *uniformity;
    Ranges *ranges;
};

const Evidence *evident_prepare(Context *cx, const Node *function, const Uniformity *uniformity) {
    Evidence *evidence = NEW(cx, Evidence);
    *evidence = (Evidence){cx, uniformity, ranges_create(cx, function)};
    return evidence;
}

// ---- Tests ----

// Whether it comes from the launch, so that LLVM knows nothing of its value.
static bool is_given(const Atom *atom) {
    if (atom->kind == ATOM_QUERY)
        return atom->query.dimension >= 0;
    return atom->kind == ATOM_VARIABLE && symbol_is_fixed_argument(atom->symbol);
}

// Whether all its atoms are given, and an id is a term that no other can cancel.
static bool has_lone_id(Polynomial sum) {
    Dimensions seen = 0;
    bool is_found = false;
    for (size_t i = 0; sum.is_valid && i < sum.count; i++) {
        const Term *term = &sum.terms[i];
        for (int j = 0; j < term->degree; j++) {
            const Atom *atom = term->atoms[j];
            const bool is_id = atom->kind == ATOM_QUERY && query_is_id(atom->query.kind);
            if (!is_given(atom) || (is_id && (seen >> atom->query.dimension & 1)))
                return false;
            seen |= is_id ? 1U << atom->query.dimension : 0;
            is_found |= is_id && term->degree == 1 && llabs(term->factor) == 1;
        }
    }
    return is_found;
}

static bool is_whole_id(const Node *value) {
    for (int depth = 0; value && depth < MAX_DEPTH && type_bits(value->type) > 32; depth++) {
        value = node_strip(value);
        if (value->kind != NODE_NAME)
            return query_is_id(query_of(value).kind);
        value = effects_sole_value(value->symbol);
    }
    return false;
}

// To LLVM an id may be any value of its type, so a strict comparison can fail, whatever an earlier
// test has told of the other side. That ends where a narrowed id is widened again.
static bool can_always_fail(const Node *left, Operator op, const Node *right) {
    const bool is_narrow = type_bits(left->type) <= 32 && type_bits(right->type) <= 32;
    return op != OP_LESS_EQUAL && op != OP_GREATER_EQUAL &&
           (is_narrow || is_whole_id(left) || is_whole_id(right));
}

static bool may_go_both_ways(Range left, Operator op, Range right) {
    if (op == OP_GREATER || op == OP_LESS_EQUAL)
        return may_go_both_ways(right, operator_mirror(op), left);
    const bool is_order = op == OP_LESS || op == OP_GREATER_EQUAL;
    return left.most >= right.least &&
           (is_order ? left.least < right.most : left.least <= right.most);
}

static bool comparison_differs(const Evidence *evidence, const Node *left, Operator op,
                               const Node *right) {
    Context *cx = evidence->cx;
    Ranges *ranges = evidence->ranges;
    if (!type_is_integer(left->type) || !type_is_integer(right->type))
        return false;
    const Polynomial difference =
        polynomial_subtract(cx, affine_of(cx, left).value, affine_of(cx, right).value);
    return has_lone_id(difference) && (difference.count == 1 || can_always_fail(left, op, right)) &&
           may_go_both_ways(range_of(ranges, left), op, range_of(ranges, right)) &&
           may_go_both_ways(polynomial_range(cx, difference, ranges, left), op, (Range){0, 0});
}

// Whether that answer takes a comparison that differs.
static bool answer_differs(const Evidence *evidence, const Node *test, bool answer, int depth) {
    if (!test || ++depth > MAX_DEPTH)
        return false;
    test = node_strip(test);
    Node *const *operands = test->children;
    if (test->kind == NODE_NAME)
        return answer_differs(evidence, effects_sole_value(test->symbol), answer, depth);
    if (node_is_unary(test, OP_NOT))
        return answer_differs(evidence, operands[OPERAND], !answer, depth);
    if (node_is_binary(test, answer ? OP_AND : OP_OR))
        return answer_differs(evidence, operands[LEFT], answer, depth) ||
               answer_differs(evidence, operands[RIGHT], answer, depth);
    return expression_is_comparison(test) &&
           comparison_differs(evidence, operands[LEFT],
                              answer ? test->op : operator_negate(test->op), operands[RIGHT]);
}

bool evident_test(const Evidence *evidence, const Node *test) {
    return answer_differs(evidence, test, true, 0);
}

// ---- Control ----

static bool trips_differ(const Evidence *evidence, const Node *loop) {
    CountedLoop counted;
    return !loop_analyze(evidence->cx, loop, &counted) && counted.counter.start && counted.bound &&
           !(counted.effects & EFFECTS_JUMP) &&
           comparison_differs(evidence, counted.counter.start, counted.comparison, counted.bound);
}

static bool is_new(const Node *value) {
    return value->kind == NODE_NAME
               ? !value->name->is_written
               : (value->flags & NODE_FRESH) && query_of(value).kind != QUERY_NONE;
}

// Passes write tests of few shapes, and random kernels try each on PoCL. But one that guards the
// author's code with the author's variables may just repeat the author's test.
static bool is_made_to_differ(const Evidence *evidence, const Node *node, const Node *guarded) {
    const Node *test = node_is_loop(node) ? loop_condition(node) : node->children[IF_CONDITION];
    if (!test || !(node->flags & NODE_FRESH) || !uniformity_of(evidence->uniformity, test))
        return false;
    FOR_EACH_NODE (part, test)
        if (is_new(part) && uniformity_of(evidence->uniformity, part))
            return true;
    return guarded->flags & NODE_FRESH;
}

bool evident_control(const Evidence *evidence, const Node *node) {
    if (!uniformity_of_control(evidence->uniformity, node))
        return false;
    for (const Node *part = node; part->kind != NODE_FUNCTION; part = part->parent) {
        const bool is_arm = node_is_choice(part->parent) && node_index(part) != IF_CONDITION;
        if ((node_is_loop(part) && is_made_to_differ(evidence, part, node)) ||
            (is_arm && is_made_to_differ(evidence, part->parent, node)))
            return true;
    }
    return node_is_loop(node) && trips_differ(evidence, node);
}
