// Typing operators. OpenCL adds to C's rules that a scalar widens to the vector beside it, that the
// lanes of a vector are not promoted, and that testing a vector gives a vector.
#include "frontend/sema/checker.h"

#include "frontend/sema/constant.h"
#include "frontend/tree/operator.h"

static bool is_unknown(const Type *type) {
    return type->kind == TYPE_UNKNOWN;
}

static bool is_numeric(const Type *type) {
    return type_is_arithmetic(type_lane(type));
}

static bool is_integral(const Type *type) {
    return type_is_integer(type_lane(type));
}

static bool is_testable(const Type *type) {
    return type_is_arithmetic(type) || type->kind == TYPE_POINTER || type->kind == TYPE_HANDLE;
}

void check_condition(Sema *s, Node *condition) {
    const Type *type = check_value(s, condition);
    if (!is_testable(type) && !is_unknown(type))
        sema_fail(s, condition, "a condition must be a scalar, not '%s'", sema_spell(s, type));
}

// NULL if the operator does not take such an operand.
static const Type *unary_result(Context *cx, Operator op, const Type *type) {
    switch (op) {
    case OP_DEREFERENCE:
        return type->kind == TYPE_POINTER ? type->element : NULL;
    case OP_INCREMENT:
    case OP_DECREMENT:
        return is_numeric(type) || type->kind == TYPE_POINTER ? type : NULL;
    case OP_NOT:
        return is_numeric(type) || is_testable(type) ? type_of_comparison(cx, type) : NULL;
    case OP_COMPLEMENT:
        return is_integral(type) ? type_promoted(type) : NULL;
    default:
        return is_numeric(type) ? type_promoted(type) : NULL;
    }
}

const Type *check_unary(Sema *s, Node *unary) {
    Node *operand = unary->children[OPERAND];
    if (unary->op == OP_ADDRESS)
        return check_address(s, operand);
    const bool changes = unary->op == OP_INCREMENT || unary->op == OP_DECREMENT;
    const Type *type = changes ? check_target(s, operand) : check_value(s, operand);
    if (is_unknown(type))
        return type_basic(TYPE_UNKNOWN);
    const Type *result = unary_result(s->cx, unary->op, type);
    if (!result)
        sema_fail(s, unary, "invalid operand to '%s': '%s'", operator_spelling(unary->op),
                  sema_spell(s, type));
    return result;
}

static const Type *pointer_arithmetic(Operator op, const Type *left, const Type *right) {
    if (left->kind != TYPE_POINTER)
        return op == OP_ADD && (type_is_integer(left) || is_unknown(left)) ? right : NULL;
    if (right->kind == TYPE_POINTER)
        return op == OP_SUBTRACT ? type_ptrdiff_t() : NULL;
    return type_is_integer(right) || is_unknown(right) ? left : NULL;
}

static const Type *shift_result(const Type *left, const Type *right) {
    const bool fits = type_width(right) == 1 || type_width(right) == type_width(left);
    return is_integral(left) && is_integral(right) && fits ? type_promoted(left) : NULL;
}

static const Type *test_result(Context *cx, Operator op, const Type *left, const Type *right) {
    const Type *common = type_common(cx, left, right);
    if (common)
        return type_of_comparison(cx, common);
    const bool mixes_pointer_and_float =
        operator_is_comparison(op) && (type_is_floating(left) || type_is_floating(right));
    return is_testable(left) && is_testable(right) && !mixes_pointer_and_float
               ? type_basic(TYPE_INT)
               : NULL;
}

// NULL if the operator does not take such operands.
static const Type *binary_result(Context *cx, Operator op, const Type *left, const Type *right) {
    const bool has_pointer = left->kind == TYPE_POINTER || right->kind == TYPE_POINTER;
    if ((op == OP_ADD || op == OP_SUBTRACT) && has_pointer && !(is_unknown(left) && op != OP_ADD))
        return pointer_arithmetic(op, left, right);
    if (is_unknown(left) || is_unknown(right))
        return type_basic(TYPE_UNKNOWN);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return shift_result(left, right);
    if (op == OP_AND || op == OP_OR || operator_is_comparison(op))
        return test_result(cx, op, left, right);
    const Type *common = type_common(cx, left, right);
    const bool takes_floats =
        op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_DIVIDE;
    return common && (takes_floats || is_integral(common)) ? common : NULL;
}

// The error points at the operator, which is the token after the left operand.
static _Noreturn void fail_operands(Sema *s, const Node *node, const Type *left,
                                    const Type *right) {
    const uint32_t last = s->walk == WALK_UNIT ? node->children[LEFT]->span.last : 0;
    context_fail(s->cx, last ? token_location(s->cx->tokens, last + 1) : node_location(s->cx, node),
                 "invalid operands to '%s%s': '%s' and '%s'", operator_spelling(node->op),
                 node->kind == NODE_ASSIGN ? "=" : "", sema_spell(s, left), sema_spell(s, right));
}

const Type *check_binary(Sema *s, Node *binary) {
    const Type *left = check_value(s, binary->children[LEFT]);
    const Type *right = check_value(s, binary->children[RIGHT]);
    if (binary->op == OP_COMMA)
        return right;
    const Type *result = binary_result(s->cx, binary->op, left, right);
    if (!result)
        fail_operands(s, binary, left, right);
    return result;
}

const Type *check_assignment(Sema *s, Node *assignment) {
    const Type *target = check_target(s, assignment->children[LEFT]);
    const Type *value = check_value(s, assignment->children[RIGHT]);
    if (assignment->op == OP_NONE) {
        check_conversion(s, assignment->children[RIGHT], target);
        return target;
    }
    const Type *result = binary_result(s->cx, assignment->op, target, value);
    if (!result || (result->kind == TYPE_VECTOR && target->kind != TYPE_VECTOR))
        fail_operands(s, assignment, target, value);
    return target;
}

// With a vector as its condition, `?:` is select(): scalar arms are widened, and not promoted.
static const Type *selection_result(Context *cx, const Type *condition, const Type *left,
                                    const Type *right) {
    if (!is_integral(condition) || !is_numeric(left) || !is_numeric(right))
        return NULL;
    if (left->kind == TYPE_BOOL && right->kind == TYPE_BOOL)
        return type_basic(TYPE_UNKNOWN);
    const bool are_narrow = type_is_integer(left) && left->kind < TYPE_INT &&
                            type_is_integer(right) && right->kind < TYPE_INT;
    const Type *common =
        are_narrow ? (left->kind > right->kind ? left : right) : type_common(cx, left, right);
    if (common && common->kind != TYPE_VECTOR)
        common = type_vector(cx, common, type_width(condition));
    return common && type_width(common) == type_width(condition) &&
                   type_bits(type_lane(common)) == type_bits(condition->element)
               ? common
               : NULL;
}

// The type of an arm of `?:`. A null pointer constant counts as an integer, so that it takes the
// type of the other arm.
static const Type *arm_type(const Node *arm, const Type *type, const Type *other) {
    if (type->kind != TYPE_POINTER || other->kind != TYPE_POINTER ||
        type->element->kind != TYPE_VOID)
        return type;
    arm = node_strip(arm);
    int64_t value;
    const bool is_null =
        arm->kind == NODE_CAST
            ? constant_integer(arm->children[CAST_OPERAND], &value) && value == 0 &&
                  (type->element->space == SPACE_PRIVATE || type->element->space == SPACE_GENERIC)
            : arm->symbol && arm->symbol->kind == SYMBOL_CONSTANT;
    return is_null ? type_basic(TYPE_INT) : type;
}

static const Type *common_pointer(Sema *s, const Type *left, const Type *right) {
    if (left->kind != TYPE_POINTER || right->kind != TYPE_POINTER)
        return left->kind == TYPE_POINTER ? left : right;
    if (!type_equal(left->element, right->element))
        return type_basic(TYPE_UNKNOWN);
    const Type *element = type_within(s, left->element, right->element);
    if (left->element->space != right->element->space)
        element = type_qualified(s->cx, element, SPACE_GENERIC, element->is_const);
    return type_pointer(s->cx, element);
}

static const Type *choice_result(Sema *s, const Type *left, const Type *right) {
    if (left->kind == TYPE_VOID || right->kind == TYPE_VOID)
        return type_basic(TYPE_VOID);
    if (left->kind == TYPE_POINTER || right->kind == TYPE_POINTER)
        return common_pointer(s, left, right);
    const Type *common = type_common(s->cx, left, right);
    if (common)
        return common;
    return type_equal(left, right) || left->kind == TYPE_HANDLE ? left : NULL;
}

const Type *check_conditional(Sema *s, Node *conditional) {
    Node **children = conditional->children;
    const Type *condition = check_value(s, children[IF_CONDITION]);
    const Type *left = children[IF_THEN] ? check_value(s, children[IF_THEN]) : condition;
    const Type *right = check_value(s, children[IF_ELSE]);
    if (is_unknown(left) || is_unknown(right) ||
        (is_unknown(condition) && type_is_arithmetic(left) && type_is_arithmetic(right)))
        return type_basic(TYPE_UNKNOWN);
    right = arm_type(children[IF_ELSE], right, left);
    left = arm_type(children[children[IF_THEN] ? IF_THEN : IF_CONDITION], left, right);
    const Type *result = NULL;
    if (condition->kind == TYPE_VECTOR)
        result = selection_result(s->cx, condition, left, right);
    else if (is_testable(condition) || is_unknown(condition))
        result = choice_result(s, left, right);
    if (!result)
        sema_fail(s, conditional, "invalid operands to '?:': '%s', '%s' and '%s'",
                  sema_spell(s, condition), sema_spell(s, left), sema_spell(s, right));
    return result;
}
