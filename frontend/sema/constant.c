// Evaluating expressions at compile time, with the arithmetic of value.c.
#include "frontend/sema/constant.h"

#include <math.h>

// Constants that are defined by one another can form a cycle, or double the work at each step.
enum { MAX_STEPS_IN_INITIALIZERS = 1024 };

typedef struct Evaluator {
    const Environment *environment;
    int initializer_depth;
    int steps_left;
    int rounded_products;
} Evaluator;

static bool evaluate(Evaluator *evaluator, const Node *node, Value *result);

static bool evaluate_as(Evaluator *evaluator, const Node *node, const Type *type, Value *result) {
    Value value;
    return evaluate(evaluator, node, &value) && value_convert(value, type, result);
}

static bool evaluate_name(Evaluator *evaluator, const Symbol *symbol, Value *result) {
    const Type *type = symbol->type;
    if (symbol->has_value)
        return value_convert((Value){type, symbol->integer, symbol->real}, type, result);
    if (symbol->kind != SYMBOL_VARIABLE || type->is_volatile ||
        !(type->is_const || type->space == SPACE_CONSTANT))
        return false;
    const Node *initializer = symbol->declaration->children[VARIABLE_INITIALIZER];
    if (node_is(initializer, NODE_INITIALIZERS) && initializer->count == 1)
        initializer = initializer->children[0];
    evaluator->initializer_depth++;
    const bool is_constant = evaluate_as(evaluator, initializer, type, result);
    evaluator->initializer_depth--;
    return is_constant;
}

static bool evaluate_sizeof(const Node *node, Value *result) {
    const Type *type = node->children[OPERAND]->type;
    int64_t size = -1;
    if (name_is(node->name, "sizeof"))
        size = type_size(type);
    else if (!name_is(node->name, "vec_step"))
        size = node->children[OPERAND]->kind == NODE_TYPE_NAME ? type_alignment(type) : -1;
    else if (type->kind != TYPE_UNKNOWN)
        size = type_width(type) == 3 ? 4 : type_width(type);
    return size >= 0 && value_convert(value_of_integer(node->type, size), node->type, result);
}

static bool is_rounded_product(const Node *node, Value left, Value right, Value result) {
    return node->op == OP_MULTIPLY && type_is_floating(node->type) &&
           !(value_convert(left, node->type, &left) && value_convert(right, node->type, &right) &&
             fma(left.real, right.real, -result.real) == 0);
}

static bool evaluate_binary(Evaluator *evaluator, const Node *node, Value *result) {
    const int rounded_before = evaluator->rounded_products;
    Value left, right;
    if (!evaluate(evaluator, node->children[LEFT], &left))
        return false;
    if ((node->op == OP_AND || node->op == OP_OR) && value_is_true(left) == (node->op == OP_OR))
        return value_binary(node->op, left, left, result);
    if (!evaluate(evaluator, node->children[RIGHT], &right) ||
        !value_binary(node->op, left, right, result))
        return false;
    evaluator->rounded_products += is_rounded_product(node, left, right, *result);
    // A driver might skip the rounding of a product within a sum, so such a sum has no one value.
    const bool is_sum = node->op == OP_ADD || node->op == OP_SUBTRACT;
    return !is_sum || !type_is_floating(node->type) ||
           evaluator->rounded_products == rounded_before;
}

static bool evaluate_conditional(Evaluator *evaluator, const Node *node, Value *result) {
    Value condition;
    if (!evaluate(evaluator, node->children[IF_CONDITION], &condition))
        return false;
    const Node *arm = node->children[value_is_true(condition) ? IF_THEN : IF_ELSE];
    return arm ? evaluate_as(evaluator, arm, node->type, result)
               : value_convert(condition, node->type, result);
}

static bool evaluate(Evaluator *evaluator, const Node *node, Value *result) {
    if (!node || !node->type)
        return false;
    // The environment describes the place of the expression, not that of an initializer.
    const Environment *environment = evaluator->initializer_depth ? NULL : evaluator->environment;
    if (environment && environment->lookup(environment->data, node, result))
        return true;
    if (!type_is_arithmetic(node->type) ||
        (evaluator->initializer_depth && evaluator->steps_left-- <= 0))
        return false;
    Value operand;
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_CHARACTER:
        return value_of_literal(node, result);
    case NODE_NAME:
        return node->symbol && evaluate_name(evaluator, node->symbol, result);
    case NODE_PAREN:
        return evaluate(evaluator, node->children[OPERAND], result);
    case NODE_UNARY:
        return evaluate(evaluator, node->children[OPERAND], &operand) &&
               value_unary(node->op, operand, result);
    case NODE_BINARY:
        return evaluate_binary(evaluator, node, result);
    case NODE_CONDITIONAL:
        return evaluate_conditional(evaluator, node, result);
    case NODE_CAST:
        return evaluate_as(evaluator, node->children[CAST_OPERAND], node->type, result);
    case NODE_SIZEOF:
        return evaluate_sizeof(node, result);
    default:
        return false;
    }
}

bool constant_evaluate(const Node *expression, const Environment *environment, Value *result) {
    Evaluator evaluator = {environment, .steps_left = MAX_STEPS_IN_INITIALIZERS};
    Value value;
    if (!evaluate(&evaluator, expression, &value))
        return false;
    *result = value;
    return true;
}

bool constant_integer(const Node *expression, int64_t *result) {
    Value value;
    if (!constant_evaluate(expression, NULL, &value) || !type_is_integer(value.type) ||
        (value.type->kind == TYPE_ULONG && value.integer < 0))
        return false;
    *result = value.integer;
    return true;
}
