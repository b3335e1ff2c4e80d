// Turns a test of one work-item into a test of all merged ones. An expression that is linear in
// each id has its extremes at the corners of the merged block, so for four lanes
//
//     x > 0 && x < width - 1        becomes        x > 0 && x + 3 < width - 1
//
// The result is sufficient, not necessary: where it fails, each item tests for itself.
#include "passes/transform/merge/analysis/shape.h"

// Variables are followed into their initializers, which could otherwise take exponential time.
enum { MAX_VISITS = 4000 };

typedef struct JointTest {
    Context *cx;
    Shape *shape;
    const Node *start;
    int visits;
} JointTest;

static const Node *initializer_of(const Symbol *symbol) {
    return symbol->declaration->children[VARIABLE_INITIALIZER];
}

static bool varies_along(const JointTest *joint, const Node *node, int dimension) {
    return shape_varies(joint->shape, node) & (1U << dimension);
}

// Whether it is a pointer, perhaps made an integer of its size and moved a little: none wraps.
static bool is_address_value(const Node *expression) {
    const Node *node = node_strip(expression);
    int64_t offset = 0;
    if (node->kind == NODE_CAST && node->type->has_device_width)
        return is_address_value(node->children[CAST_OPERAND]);
    if (type_is_address(node->type))
        return true;
    return node_is_binary(node, OP_ADD) && is_address_value(node->children[LEFT]) &&
           constant_integer(node->children[RIGHT], &offset) && offset >= 0 && offset <= MAX_STEP;
}

// As a step does, this allows an unsigned value to wrap, and a signed one not.
static bool is_linear(JointTest *joint, const Node *expression, int dimension);

// The same, once it is converted to `type`.
static bool is_linear_as(JointTest *joint, const Node *value, const Type *type, int dimension) {
    const bool may_wrap = varies_along(joint, value, dimension) && type_is_integer(type) &&
                          type_is_integer(value->type) && !is_address_value(value);
    return is_linear(joint, value, dimension) &&
           (!may_wrap || wrap_survives(joint->shape, value, type));
}

// Of the children `first` and `first + 1`.
static bool is_linear_product(JointTest *joint, const Node *node, uint32_t first, int dimension) {
    const bool is_left = varies_along(joint, node->children[first], dimension);
    return !varies_along(joint, node->children[first + is_left], dimension) &&
           is_linear_as(joint, node->children[first + !is_left], node->type, dimension);
}

static bool is_linear_call(JointTest *joint, const Node *call, int dimension) {
    const bool adds = call_is(call, "mad24");
    return (adds || call_is(call, "mul24")) && wrap_fits(joint->shape, call, call->type) &&
           is_linear_product(joint, call, 1, dimension) &&
           (!adds || is_linear_as(joint, call->children[3], call->type, dimension));
}

static bool is_linear(JointTest *joint, const Node *expression, int dimension) {
    const Node *node = node_strip(expression);
    const Type *type = node->type;
    int64_t step = 0;
    if (linear_step(joint->shape, node, dimension, &step))
        return true;
    if (++joint->visits > MAX_VISITS || !(type->kind == TYPE_POINTER || type_is_wide_integer(type)))
        return false;
    if (node->kind == NODE_NAME)
        return linear_is_recomputable(joint->shape, node->symbol) &&
               is_linear_as(joint, initializer_of(node->symbol), type, dimension);
    if (node->kind == NODE_CAST)
        return is_linear_as(joint, node->children[CAST_OPERAND], type, dimension);
    if (node->kind == NODE_CALL)
        return is_linear_call(joint, node, dimension);
    if (node_is_binary(node, OP_MULTIPLY))
        return is_linear_product(joint, node, LEFT, dimension);
    const bool is_address = node_is_unary(node, OP_ADDRESS);
    if (is_address)
        node = node_strip(node->children[OPERAND]);
    return (is_address ? node->kind == NODE_INDEX
                       : node_is_binary(node, OP_ADD) || node_is_binary(node, OP_SUBTRACT)) &&
           is_linear_as(joint, node->children[LEFT], type, dimension) &&
           is_linear_as(joint, node->children[RIGHT], type, dimension);
}

// Whether the node lies in the statement `start` or a later one of its block.
static bool is_past_start(const JointTest *joint, const Node *node) {
    if (!joint->start)
        return false;
    const Node *statement = node_child_holding(joint->start->parent, node);
    return statement && node_index(statement) >= node_index(joint->start);
}

static bool holds_at_start(const JointTest *joint, const Symbol *symbol) {
    if (!joint->start || symbol->type->space != SPACE_PRIVATE || symbol->is_file_scope)
        return true;
    const bool may_be_unset =
        symbol->kind == SYMBOL_VARIABLE && !initializer_of(symbol) && !effects_sole_value(symbol);
    if (symbol->is_escaped || may_be_unset || is_past_start(joint, symbol->declaration))
        return false;
    for (size_t i = 0; symbol->is_changed && i < symbol->uses.count; i++)
        if ((effects_use(symbol->uses.items[i]) & USE_WRITE) &&
            is_past_start(joint, symbol->uses.items[i]))
            return false;
    return true;
}

// Whether the node names a type that may not be declared yet at the start.
static bool is_later_type(const JointTest *joint, const Node *node) {
    if (node->kind == NODE_TYPEDEF_NAME && node->symbol)
        return is_past_start(joint, node->symbol->declaration);
    return node->kind == NODE_TAGGED && joint->start;
}

static bool has_later_type(const JointTest *joint, const Symbol *variable) {
    FOR_EACH_NODE (node, variable->declaration->parent->children[SPECIFIERS])
        if (is_later_type(joint, node))
            return true;
    return false;
}

static Node *at_corner(JointTest *joint, const Node *node, Node *const *offsets);

static Node *name_at_corner(JointTest *joint, const Node *name, Node *const *offsets) {
    const Symbol *symbol = name->symbol;
    bool is_usable = holds_at_start(joint, symbol);
    int64_t step = 0;
    FOR_EACH_DIMENSION (dimension, ALL_DIMENSIONS)
        is_usable &= !offsets[dimension] || linear_step(joint->shape, name, dimension, &step);
    if (is_usable)
        return linear_shift(joint->shape, name, node_clone(joint->cx, name), offsets);
    Node *value = linear_is_recomputable(joint->shape, symbol) && !has_later_type(joint, symbol)
                      ? at_corner(joint, initializer_of(symbol), offsets)
                      : NULL;
    return value ? build_conversion(joint->cx, type_unqualified(joint->cx, name->type), value)
                 : NULL;
}

// The value for the item that lies `offsets` from the first; NULL if it cannot be written here.
static Node *at_corner(JointTest *joint, const Node *node, Node *const *offsets) {
    if (++joint->visits > MAX_VISITS || node->kind == NODE_BLOCK_VALUE ||
        is_later_type(joint, node))
        return NULL;
    if (node->kind == NODE_NAME && node->symbol)
        return name_at_corner(joint, node, offsets);
    if (node->kind == NODE_CALL && query_is_id(query_of(node).kind))
        return linear_shift(joint->shape, node, node_clone(joint->cx, node), offsets);
    Node *copy = node_clone(joint->cx, node);
    FOR_EACH_CHILD (child, node) {
        Node *part = at_corner(joint, child, offsets);
        if (!part)
            return NULL;
        if (!node_equal(part, child))
            edit_set_child(joint->cx, copy, node_index(child), part);
    }
    return copy;
}

// At the corner that is far from the first item in the dimensions `far`.
static Node *value_at(JointTest *joint, const Node *node, Dimensions far) {
    Context *cx = joint->cx;
    Node *offsets[GROUP_DIMENSIONS] = {0};
    FOR_EACH_DIMENSION (dimension, far) {
        const Axis *axis = &joint->shape->merge->axes[dimension];
        int64_t distance = 0;
        if (constant_integer(axis->distance, &distance)) {
            offsets[dimension] = build_int(cx, (axis->copies - 1) * distance + axis->lanes - 1);
            continue;
        }
        Node *span =
            axis->copies == 2
                ? axis->distance
                : build_binary(cx, OP_MULTIPLY, build_int(cx, axis->copies - 1), axis->distance);
        offsets[dimension] = compose_offset(cx, span, axis->lanes - 1);
    }
    return at_corner(joint, node, offsets);
}

static Node *both(Context *cx, Node *left, Node *right) {
    return left && right ? build_binary(cx, OP_AND, left, right) : NULL;
}

// Strided copies lie so far apart that a value with a step may go all the way round between them.
static bool may_lap(const JointTest *joint, const Node *side, int dimension, int64_t step) {
    const Axis *axis = &joint->shape->merge->axes[dimension];
    return axis->stride != 1 && (step > 1 || step < -1) && !wrap_is_index(joint->shape, side);
}

// An unsigned side that may pass through zero must be seen not to.
static bool add_no_wrap(JointTest *joint, const Node *side, const Type *type, Node **test) {
    Context *cx = joint->cx;
    Dimensions rising = 0;
    Dimensions falling = 0;
    if (!type_is_integer(type) ||
        (type_is_signed(type) && type_is_signed(type_promoted(side->type))) ||
        is_address_value(side) || wrap_is_plain(joint->shape, side))
        return true;
    FOR_EACH_DIMENSION (dimension, shape_varies(joint->shape, side)) {
        int64_t step = 0;
        if (!linear_step(joint->shape, side, dimension, &step) ||
            may_lap(joint, side, dimension, step))
            return false;
        rising |= step > 0 ? 1U << dimension : 0;
        falling |= step < 0 ? 1U << dimension : 0;
    }
    if (!(rising | falling))
        return true;
    Node *least = value_at(joint, side, falling);
    Node *most = value_at(joint, side, rising);
    if (least && most)
        *test = both(cx, *test,
                     build_binary(cx, OP_LESS_EQUAL, build_conversion(cx, type, least),
                                  build_conversion(cx, type, most)));
    return least && most;
}

// As linear_step(), and also of an address that was made an integer.
static bool slope_of(JointTest *joint, const Node *side, int dimension, int64_t *slope) {
    const Node *node = node_strip(side);
    const Node *operand = node->kind == NODE_CAST ? node->children[CAST_OPERAND] : NULL;
    if (!operand || operand->type->kind != TYPE_POINTER || !node->type->has_device_width)
        return linear_step(joint->shape, side, dimension, slope);
    const int64_t size = type_size(operand->type->element);
    const bool is_known = size > 0 && linear_step(joint->shape, operand, dimension, slope);
    *slope *= size;
    return is_known;
}

// For <, <=, > and >=.
static Node *all_ordered(JointTest *joint, Operator op, const Node *left, const Node *right) {
    Context *cx = joint->cx;
    const int64_t sign = op == OP_LESS || op == OP_LESS_EQUAL ? 1 : -1;
    Dimensions far = 0;    // where the last item is the nearest to failing
    Dimensions either = 0; // where that depends on a pitch
    FOR_EACH_DIMENSION (dimension, joint->shape->dimensions) {
        int64_t steps[2] = {0};
        if (!is_linear(joint, left, dimension) || !is_linear(joint, right, dimension))
            return NULL;
        if (!slope_of(joint, left, dimension, &steps[0]) ||
            !slope_of(joint, right, dimension, &steps[1]))
            either |= 1U << dimension;
        else if (sign * (steps[0] - steps[1]) > 0)
            far |= 1U << dimension;
    }
    Node *test = NULL;
    for (Dimensions corner = 0; corner <= either; corner++) {
        if (corner & ~either)
            continue;
        Node *low = value_at(joint, left, far | corner);
        Node *high = value_at(joint, right, far | corner);
        if (!low || !high)
            return NULL;
        test = compose_join(cx, OP_AND, test, build_binary(cx, op, low, high));
    }
    const Type *type =
        type_is_integer(left->type) ? type_common(cx, left->type, right->type) : left->type;
    return add_no_wrap(joint, left, type, &test) && add_no_wrap(joint, right, type, &test) ? test
                                                                                           : NULL;
}

static Node *all_compare(JointTest *joint, const Node *comparison, bool truth) {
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
    return compose_join(joint->cx, OP_OR, all_ordered(joint, OP_LESS, left, right), above);
}

static Node *all_agree(JointTest *joint, const Node *test, bool truth) {
    Context *cx = joint->cx;
    const Node *node = node_strip(test);
    if (node_is_unary(node, OP_NOT))
        return all_agree(joint, node->children[OPERAND], !truth);
    if (expression_is_logical(node)) {
        Node *left = all_agree(joint, node->children[LEFT], truth);
        Node *right = all_agree(joint, node->children[RIGHT], truth);
        if ((node->op == OP_AND) == truth)
            return both(cx, left, right);
        // The right side now runs although the left may have settled it for every item.
        return compose_join(cx, OP_OR, left, right && effects_is_harmless(right) ? right : NULL);
    }
    if (!shape_varies(joint->shape, node)) {
        Node *value = value_at(joint, node, 0);
        return value && !truth ? compose_not(cx, value) : value;
    }
    if (expression_is_comparison(node))
        return all_compare(joint, node, truth);
    // Only a name for a 0 or a 1 leads to an answer, and every type holds those.
    if (node->kind != NODE_NAME || !linear_is_recomputable(joint->shape, node->symbol) ||
        ++joint->visits >= MAX_VISITS)
        return NULL;
    return all_agree(joint, initializer_of(node->symbol), truth);
}

Node *joint_test(Shape *shape, const Node *test, bool truth, const Node *start) {
    JointTest joint = {shape->cx, shape, start, 0};
    Node *result = effects_is_pure(test) ? all_agree(&joint, test, truth) : NULL;
    if (result && start && (!effects_is_harmless(result) || (effects_of(result) & EFFECTS_READ)))
        return NULL;
    return result;
}

// Rows shorter than this many times the lanes would often send them down the slow path.
enum { MIN_VECTORS_IN_ROW = 4 };

Node *joint_test_one_row(Shape *shape, const Node *division, const Node *start) {
    JointTest joint = {shape->cx, shape, start, 0};
    const Merge *merge = shape->merge;
    Context *cx = merge->cx;
    const Node *id = division->children[LEFT];
    const Node *length = division->children[RIGHT];
    int64_t step = 0;
    int64_t constant = 0;
    if (merge->width == 1 || (merge->copied & ALONG_X) || !type_is_integer(division->type) ||
        !effects_is_pure(division) || shape_varies(shape, id) != ALONG_X ||
        shape_varies(shape, length) || !linear_step(shape, id, 0, &step) || step != 1 ||
        !wrap_survives(shape, id, division->type) ||
        (constant_integer(length, &constant) && constant / merge->width < MIN_VECTORS_IN_ROW))
        return NULL;
    Node *first = value_at(&joint, id, 0);
    Node *row = value_at(&joint, length, 0);
    if (!first || !row || !effects_is_harmless(first) || !effects_is_harmless(row) ||
        ((effects_of(first) | effects_of(row)) & EFFECTS_READ))
        return NULL;
    first = build_conversion(cx, division->type, first);
    row = build_conversion(cx, division->type, row);
    Node *last = build_int(cx, merge->width - 1);
    Node *test = quote_expression(cx, "$2 > $3 && $1 % $2 < $2 - $3", first, row, last);
    if (wrap_is_plain(shape, id))
        return test;
    const char *no_wrap = type_is_signed(division->type) ? "$1 >= 0 && $3" : "$1 < $1 + $2 && $3";
    return quote_expression(cx, no_wrap, first, last, test);
}
