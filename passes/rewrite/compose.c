// Builds tests, sums and lists of statements in their plainest form.
#include "passes/rewrite/compose.h"

#include "frontend/sema/form.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "frontend/tree/operator.h"
#include "passes/analysis/effects.h"

// With NaN, neither `a < b` nor `a >= b` holds.
static bool has_opposite(const Node *comparison) {
    return comparison->op == OP_EQUAL || comparison->op == OP_NOT_EQUAL ||
           (type_is_integer(comparison->children[LEFT]->type) &&
            type_is_integer(comparison->children[RIGHT]->type));
}

Node *compose_not(Context *cx, const Node *test) {
    Node *bare = node_strip(test);
    if (node_is_unary(bare, OP_NOT))
        return node_strip(bare->children[OPERAND]);
    if (!expression_is_comparison(bare) || !has_opposite(bare))
        return build_unary(cx, OP_NOT, (Node *)test);
    return build_binary(cx, operator_negate(bare->op), bare->children[LEFT], bare->children[RIGHT]);
}

Node *compose_join(Context *cx, Operator op, Node *left, Node *right) {
    if (!left || !right)
        return left ? left : right;
    if (expression_is_logical(right) && right->op == op)
        return compose_join(cx, op, compose_join(cx, op, left, right->children[LEFT]),
                            right->children[RIGHT]);
    return build_binary(cx, op, left, right);
}

Node *compose_offset(Context *cx, Node *value, int64_t offset) {
    if (offset == 0)
        return value;
    return build_binary(cx, offset < 0 ? OP_SUBTRACT : OP_ADD, value,
                        build_int(cx, offset < 0 ? -offset : offset));
}

Node *compose_scaled_offset(Context *cx, Node *value, int64_t factor, Node *amount) {
    int64_t constant = 0;
    if (!amount || factor == 0 || constant_integer(amount, &constant))
        return compose_offset(cx, value, factor * constant);
    const int64_t size = factor < 0 ? -factor : factor;
    Node *term = size == 1 ? amount : build_binary(cx, OP_MULTIPLY, build_int(cx, size), amount);
    return build_binary(cx, factor < 0 ? OP_SUBTRACT : OP_ADD, value, term);
}

Node *compose_extremum(Context *cx, Operator order, Node *left, Node *right) {
    const Name *name = name_of(cx, order == OP_LESS ? "min" : "max");
    Node *test = build_binary(cx, order, node_clone(cx, left), node_clone(cx, right));
    if ((name->is_written || name->was_macro) && effects_is_pure(test))
        return quote_expression(cx, "$1 ? $2 : $3", test, left, right);
    return quote_expression(cx, order == OP_LESS ? "min($1, $2)" : "max($1, $2)", left, right);
}

// Whether the value goes nowhere but into a scalar whose type is declared.
static bool is_only_converted(const Node *expression) {
    const Node *user = node_user(expression);
    if (user->kind == NODE_RETURN)
        return type_is_arithmetic(node_enclosing(user, NODE_FUNCTION)->type->element);
    return node_converts_to_scalar(user);
}

Node *compose_in_place_of(Context *cx, const Node *expression, Node *value) {
    if (expression->type->kind != TYPE_DOUBLE || value->type->kind == TYPE_DOUBLE ||
        expression_needs_double(expression))
        return build_conversion(cx, expression->type, value);
    return value->type->kind == TYPE_FLOAT && is_only_converted(expression) ? value : NULL;
}

Node *compose_loop_hint(Context *cx, const char *text) {
    return quote_statement(cx, string_format(cx, "_Pragma(\"%s\") for (;;);", text))
        ->children[LOOP_HINTS];
}

void compose_append(Context *cx, Nodes *statements, Node *statement) {
    if (statement->kind != NODE_BLOCK || statement_has_declaration(statement)) {
        VECTOR_PUSH(cx, statements, statement);
        return;
    }
    FOR_EACH_CHILD (inner, statement)
        if (inner->kind != NODE_EMPTY)
            VECTOR_PUSH(cx, statements, inner);
}

Node *compose_take_rest(Context *cx, const Node *statement) {
    const Node *block = statement->parent;
    const uint32_t first = node_index(statement) + 1;
    Node *rest = build_block(cx, &(Nodes){block->children + first, block->count - first, 0});
    while (block->count > first)
        edit_remove(cx, block->children[block->count - 1]);
    return rest;
}
