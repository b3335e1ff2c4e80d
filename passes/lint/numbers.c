// Advice on number types, and on the build flags that relax floating-point arithmetic.
#include "passes/lint/check.h"

#include "passes/analysis/contraction.h"
#include "passes/analysis/loop.h"

static bool is_float(const Node *node) {
    return node && node->type && type_lane(node->type)->kind == TYPE_FLOAT;
}

static bool is_arithmetic(const Node *node) {
    return node->op == OP_ADD || node->op == OP_SUBTRACT || node->op == OP_MULTIPLY ||
           node->op == OP_DIVIDE;
}

// The other operand of the operator or assignment that uses an expression; else NULL.
static const Node *partner_of(const Node *expression) {
    const Node *user = node_user(expression);
    if (!node_is(user, NODE_BINARY) && !node_is(user, NODE_ASSIGN))
        return NULL;
    return user->children[node_strip(user->children[LEFT]) == expression ? RIGHT : LEFT];
}

static bool is_rounded(const Node *value) {
    static const char *const ROUNDING[] = {"floor", "ceil", "round", "rint", "trunc"};
    FOR_EACH_NODE (node, value)
        for (size_t i = 0; i < LENGTH_OF(ROUNDING) && node->kind == NODE_CALL; i++)
            if (call_is(node, ROUNDING[i]))
                return true;
    return false;
}

static bool is_only_used_as_float(const Symbol *variable) {
    FOR_EACH (use, &variable->uses)
        if (effects_use(*use) == USE_READ && !is_float(partner_of(*use)))
            return false;
    return variable->uses.count > 0;
}

// An integer that also serves as one, say as an index beside its fraction, is meant.
void lint_float_truncation(Lint *lint) {
    FOR_EACH_NODE (node, lint->function->children[FUNCTION_BODY]) {
        const Symbol *variable = node->kind == NODE_VARIABLE ? node->symbol : NULL;
        if (!variable || variable->kind != SYMBOL_VARIABLE || !type_is_integer(variable->type))
            continue;
        const Node *value = effects_sole_value(variable);
        if (is_float(value) && !is_rounded(value) && is_only_used_as_float(variable))
            lint_advise(lint, variable, node,
                        "'%s' silently drops the fraction of a float and is then only used as a "
                        "float; declare it float, with trunc() if that is meant",
                        variable->name->text);
    }
}

// Whether a double expression draws a float that is not a constant into double arithmetic.
static bool widens_a_float(const Node *expression) {
    for (const Node *user = node_user(expression);
         node_is_unary(user, OP_NEGATE) ||
         ((node_is(user, NODE_BINARY) || node_is(user, NODE_ASSIGN)) && is_arithmetic(user));
         expression = user, user = node_user(user))
        if (is_float(partner_of(expression)) && type_width(partner_of(expression)->type) == 1 &&
            node_strip(partner_of(expression))->kind != NODE_NUMBER)
            return true;
    return false;
}

void lint_double_literal(Lint *lint) {
    FOR_EACH_NODE (node, lint->function)
        if (node->kind == NODE_NUMBER && node->type->kind == TYPE_DOUBLE && widens_a_float(node))
            lint_advise(lint, lint->function, node,
                        "%s is a double, so this float arithmetic runs in double precision; write "
                        "%sf, or build with -cl-single-precision-constant",
                        node->name->text, node->name->text);
}

void lint_wide_vector(Lint *lint) {
    const Target *target = lint->settings->target;
    FOR_EACH_NODE (node, lint->function) {
        if ((node->kind != NODE_BINARY && node->kind != NODE_ASSIGN) || !is_arithmetic(node) ||
            node->type->kind != TYPE_VECTOR || type_size(node->type) * 8 <= target->vector_bits)
            continue;
        lint_advise(lint, lint->function, node,
                    "%s is wider than the %d bits that target %s handles at once, so it only costs "
                    "registers; use a narrower type and more work-items",
                    type_builtin_name(lint->cx, node->type), target->vector_bits, target->name);
    }
}

void lint_mad_enable(Lint *lint) {
    if (lint->cx->options->mad_enable)
        return;
    FOR_EACH_NODE (node, lint->function)
        if (node->kind == NODE_ASSIGN && (node->op == OP_ADD || node->op == OP_SUBTRACT) &&
            contraction_product_of_same_type(node->children[RIGHT]) && node_enclosing_loop(node))
            lint_advise(
                lint, lint->cx->unit, node,
                "this loop sums products, which a driver need not fuse; if the last bit may "
                "differ, build with -cl-mad-enable");
}

// exp(-x), or in a long loop `x *= decay`: both head for zero.
static bool may_underflow(Context *cx, const Node *node) {
    if (node->kind == NODE_CALL && (call_is(node, "exp") || call_is(node, "exp2"))) {
        const Node *exponent = node_strip(node->children[1]);
        while (node_is_binary(exponent, OP_MULTIPLY) || node_is_binary(exponent, OP_DIVIDE))
            exponent = node_strip(exponent->children[LEFT]);
        return node_is_unary(exponent, OP_NEGATE);
    }
    const Node *loop = node->kind == NODE_ASSIGN ? node_enclosing_loop(node) : NULL;
    const Symbol *variable = loop ? expression_symbol(node->children[LEFT]) : NULL;
    if (!variable || node->op != OP_MULTIPLY || node_contains(loop, variable->declaration))
        return false;
    CountedLoop counted;
    return loop_analyze(cx, loop, &counted) || loop_trip_count(&counted) < 0;
}

void lint_denormals(Lint *lint) {
    if (lint->cx->options->denorms_are_zero)
        return;
    FOR_EACH_NODE (node, lint->function)
        if (is_float(node) && may_underflow(lint->cx, node))
            lint_advise(lint, lint->cx->unit, node,
                        "this can decay into subnormal numbers, which are slow on many devices; if "
                        "zero will do for them, build with -cl-denorms-are-zero");
}
