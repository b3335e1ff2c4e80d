// A value with a stride has its extremes at the corners of the merged block, so for four lanes
//
//     x > 0 && x < width - 1        becomes        x > 0 && x + 3 < width - 1
//
// That is the author's test as the last item makes it. Where a side may wrap between the items, or
// overflow in one that would have skipped it, the bounds are worked out in exact arithmetic
// instead:
//
//     uint j = i * 40503u; j < n    becomes        (long)j + 121509 < (long)n
#include "passes/transform/merge/analysis/joint.h"

#include "passes/transform/merge/analysis/block.h"

// Rows shorter than this many times the lanes would often send them down the slow path.
enum { MIN_VECTORS_IN_ROW = 4 };

static Node *both(Context *cx, Node *left, Node *right) {
    return left && right ? compose_join(cx, OP_AND, left, right) : NULL;
}

// ---- Comparisons ----

// `left op right`, compared in `type`.
typedef struct Order {
    Operator op;
    const Node *left, *right;
    const Type *type;
} Order;

// A value with such a factor wraps all the time, so the items would seldom agree on it.
static bool is_hash(int64_t factor) {
    return factor < -MAX_STEP || factor > MAX_STEP;
}

static bool is_below(Operator op) {
    return op == OP_LESS || op == OP_LESS_EQUAL;
}

// A limit keeps its spelling, which may be a macro.
static Polynomial side_in_block(Block *block, const Node *side, const Type *type) {
    const bool is_limit = !shape_varies(block->joint->shape, side) &&
                          type_equal(side->type, type) && !node_is(node_strip(side), NODE_BINARY);
    const Node *limit = is_limit ? corner_value(block->joint, side, 0) : NULL;
    return limit ? polynomial_atom(block->bounds.cx, atom_of(limit))
                 : block_value(block, side, type);
}

static Node *order_by_bounds(Joint *joint, const Order *order) {
    Block block = block_for(joint);
    const Polynomial left = side_in_block(&block, order->left, order->type);
    const Polynomial right = side_in_block(&block, order->right, order->type);
    const bool is_strict = order->op == OP_LESS || order->op == OP_GREATER;
    const Polynomial slack = is_below(order->op)
                                 ? bounds_slack(joint->shape->cx, left, right, is_strict)
                                 : bounds_slack(joint->shape->cx, right, left, is_strict);
    for (size_t i = 0; i < slack.count; i++)
        if (is_hash(slack.terms[i].factor))
            return NULL;
    return bounds_require(&block.bounds, slack, &block.extents) ? block_test(&block) : NULL;
}

static Node *order_at_corners(Joint *joint, const Order *order) {
    Shape *shape = joint->shape;
    Dimensions far = 0;    // where the last item is the nearest to failing
    Dimensions either = 0; // where that depends on a pitch
    FOR_EACH_DIMENSION (dimension, shape->dimensions) {
        const Polynomial gain = polynomial_subtract(
            shape->cx, stride_of(shape->strides, order->left, order->type, dimension).step,
            stride_of(shape->strides, order->right, order->type, dimension).step);
        if (!gain.is_valid || is_hash(gain.constant))
            return NULL;
        if (gain.count > 0)
            either |= 1U << dimension;
        else if (is_below(order->op) ? gain.constant > 0 : gain.constant < 0)
            far |= 1U << dimension;
    }
    Node *test = NULL;
    for (Dimensions corner = 0; corner <= either; corner++) {
        if (corner & ~either)
            continue;
        Node *left = corner_value(joint, order->left, far | corner);
        Node *right = corner_value(joint, order->right, far | corner);
        if (!left || !right)
            return NULL;
        test =
            compose_join(shape->cx, OP_AND, test, build_binary(shape->cx, order->op, left, right));
    }
    return test;
}

// A value too wide for exact arithmetic has not wrapped if its ends are still in order. Strided
// copies lie so far apart that one with a larger step may go all the way round between them.
static Node *ends_in_order(Joint *joint, const Node *side, const Type *type) {
    Shape *shape = joint->shape;
    Dimensions rising = 0, falling = 0;
    FOR_EACH_DIMENSION (dimension, shape->dimensions) {
        int64_t step = 0;
        if (!step_of(shape, side, type, dimension, &step) ||
            (shape->merge->axes[dimension].stride != 1 && (step > 1 || step < -1)))
            return NULL;
        rising |= step > 0 ? 1U << dimension : 0;
        falling |= step < 0 ? 1U << dimension : 0;
    }
    Node *least = corner_value(joint, side, falling), *most = corner_value(joint, side, rising);
    return least && most
               ? build_binary(shape->cx, OP_LESS_EQUAL, build_conversion(shape->cx, type, least),
                              build_conversion(shape->cx, type, most))
               : NULL;
}

// `test`, and that the side does not wrap between the items.
static Node *without_wrap(Joint *joint, Node *test, const Node *side, const Type *type) {
    if (!test || step_is_exact(joint->shape, side, type))
        return test;
    Block block = block_for(joint);
    Node *holds = block_value(&block, side, type).is_valid ? block_test(&block) : NULL;
    return both(joint->shape->cx, test, holds ? holds : ends_in_order(joint, side, type));
}

static bool may_overflow(Joint *joint, const Node *side) {
    Joint as_written = {joint->shape, joint->start, .visits = joint->visits};
    const Node *first = joint->is_speculative ? corner_value(&as_written, side, 0) : NULL;
    joint->visits = as_written.visits;
    return step_may_overflow(joint->shape, first);
}

// For <, <=, > and >=.
static Node *all_ordered(Joint *joint, Operator op, const Node *left, const Node *right) {
    Context *cx = joint->shape->cx;
    const Order order = {op, left, right,
                         type_is_integer(left->type) ? type_common(cx, left->type, right->type)
                                                     : left->type};
    if (may_overflow(joint, left) || may_overflow(joint, right))
        return order_by_bounds(joint, &order);
    const bool are_exact = step_is_exact(joint->shape, left, order.type) &&
                           step_is_exact(joint->shape, right, order.type);
    Node *test = are_exact ? NULL : order_by_bounds(joint, &order);
    if (test)
        return test;
    test = without_wrap(joint, order_at_corners(joint, &order), left, order.type);
    return without_wrap(joint, test, right, order.type);
}

static Node *all_compare(Joint *joint, const Node *comparison, bool truth) {
    const Node *left = comparison->children[LEFT];
    const Node *right = comparison->children[RIGHT];
    const Operator op = truth ? comparison->op : operator_negate(comparison->op);
    const bool are_integers = type_is_integer(left->type) && type_is_integer(right->type);
    const bool are_pointers = left->type->kind == TYPE_POINTER && right->type->kind == TYPE_POINTER;
    if (op == OP_EQUAL || !(are_integers || are_pointers))
        return NULL;
    if (op != OP_NOT_EQUAL)
        return all_ordered(joint, op, left, right);
    Node *above = all_ordered(joint, OP_GREATER, left, right);
    int64_t constant = 0;
    if (constant_integer(right, &constant) && constant == 0)
        return above;
    return compose_join(joint->shape->cx, OP_OR, all_ordered(joint, OP_LESS, left, right), above);
}

// ---- Tests ----

static Node *all_agree(Joint *joint, const Node *test, bool truth);

static Node *all_agree_on_chain(Joint *joint, const Node *chain, bool truth) {
    Context *cx = joint->shape->cx;
    Node *left = all_agree(joint, chain->children[LEFT], truth);
    if ((chain->op == OP_AND) == truth)
        return both(cx, left, all_agree(joint, chain->children[RIGHT], truth));
    // The right side now runs although the left may have settled it for every item.
    const bool was_speculative = joint->is_speculative;
    joint->is_speculative = true;
    Node *right = all_agree(joint, chain->children[RIGHT], truth);
    joint->is_speculative = was_speculative;
    return compose_join(cx, OP_OR, left, right && effects_is_harmless(right) ? right : NULL);
}

static Node *all_agree(Joint *joint, const Node *test, bool truth) {
    const Node *node = node_strip(test);
    if (node_is_unary(node, OP_NOT))
        return all_agree(joint, node->children[OPERAND], !truth);
    if (expression_is_logical(node))
        return all_agree_on_chain(joint, node, truth);
    if (!shape_varies(joint->shape, node)) {
        Node *value = corner_value(joint, node, 0);
        return value && !truth ? compose_not(joint->shape->cx, value) : value;
    }
    if (expression_is_comparison(node))
        return all_compare(joint, node, truth);
    // Only a name for a 0 or a 1 leads to an answer, and every type holds those.
    const Node *named = node->kind == NODE_NAME ? corner_initializer(joint, node->symbol) : NULL;
    return named ? all_agree(joint, named, truth) : NULL;
}

bool joint_can_hoist(const Node *expression) {
    return expression && effects_is_harmless(expression) &&
           !(effects_of(expression) & EFFECTS_READ);
}

Node *joint_test(Joint *joint, const Node *test, bool truth) {
    Node *result = effects_is_pure(test) ? all_agree(joint, test, truth) : NULL;
    return !joint->start || joint_can_hoist(result) ? result : NULL;
}

Node *joint_test_one_row(Joint *joint, const Node *division) {
    Shape *shape = joint->shape;
    const Merge *merge = shape->merge;
    Context *cx = merge->cx;
    const Type *type = division->type;
    const Node *id = division->children[LEFT], *length = division->children[RIGHT];
    int64_t step = 0, constant = 0;
    if (merge->width == 1 || (merge->copied & ALONG_X) || !type_is_integer(type) ||
        !effects_is_pure(division) || shape_varies(shape, id) != ALONG_X ||
        shape_varies(shape, length) || !step_of(shape, id, type, 0, &step) || step != 1 ||
        may_overflow(joint, id) ||
        (constant_integer(length, &constant) && constant / merge->width < MIN_VECTORS_IN_ROW))
        return NULL;
    Node *first = corner_value(joint, id, 0), *row = corner_value(joint, length, 0);
    if (!joint_can_hoist(first) || !joint_can_hoist(row))
        return NULL;
    first = build_conversion(cx, type, first);
    Node *test = quote_expression(cx, "$2 > $3 && $1 % $2 < $2 - $3", first,
                                  build_conversion(cx, type, row), build_int(cx, merge->width - 1));
    if (range_of(strides_ranges(shape->strides), first).least < 0)
        test = both(cx, quote_expression(cx, "$1 >= 0", first), test);
    return without_wrap(joint, test, id, type);
}

Node *joint_test_factor(Joint *joint, const Node *call) {
    int64_t constant = 0;
    const bool is_left_constant = constant_integer(call->children[1], &constant);
    const Node *factor = call->children[is_left_constant ? 2 : 1];
    if (!type_is_integer(call->type) || !shape_varies(joint->shape, factor) ||
        !(is_left_constant || constant_integer(call->children[2], &constant)) ||
        constant < -MAX_STEP || constant > MAX_STEP || !effects_is_pure(factor))
        return NULL;
    Block block = block_for(joint);
    const Polynomial value = block_value(&block, factor, call->type);
    Node *test =
        bounds_require_within(&block.bounds, value, range_of_24_bits(call->type), &block.extents)
            ? block_test(&block)
            : NULL;
    return block.bounds.all.count > 0 && joint_can_hoist(test) ? test : NULL;
}
