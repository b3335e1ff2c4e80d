// The operations that can be regrouped: their identities, and how each is written.
#include "passes/rewrite/compose.h"
#include "passes/transform/reduce/reduce.h"

static const Operator OPERATORS[] = {
    [OPERATION_ADD] = OP_ADD,   [OPERATION_MULTIPLY] = OP_MULTIPLY, [OPERATION_AND] = OP_BIT_AND,
    [OPERATION_OR] = OP_BIT_OR, [OPERATION_XOR] = OP_BIT_XOR,
};

static bool is_extremum(Reduction reduction) {
    return reduction.operation >= OPERATION_MIN;
}

static bool is_minimum(Reduction reduction) {
    return reduction.operation == OPERATION_MIN || reduction.operation == OPERATION_FMIN;
}

static bool starts_as_nan(const Context *cx, Reduction reduction) {
    return reduction.operation >= OPERATION_FMIN && !cx->options->finite_math;
}

bool reduction_equal(Reduction left, Reduction right) {
    return left.operation == right.operation && type_equal(left.cell, right.cell);
}

bool operation_of(Operator op, Operation *operation) {
    for (*operation = 0; *operation < LENGTH_OF(OPERATORS); ++*operation)
        if (OPERATORS[*operation] == (op == OP_SUBTRACT ? OP_ADD : op))
            return true;
    return false;
}

Operator reduction_operator(Reduction reduction) {
    return OPERATORS[reduction.operation];
}

const Type *reduction_part_type(Reduction reduction) {
    if (is_extremum(reduction) || type_is_floating(reduction.cell))
        return type_basic(reduction.cell->kind);
    return type_basic(type_bits(reduction.cell) > 32 ? TYPE_ULONG : TYPE_UINT);
}

static Node *float_extreme(Context *cx, Reduction reduction) {
    if (starts_as_nan(cx, reduction))
        return quote_expression(cx, "NAN");
    const char *largest = !cx->options->finite_math             ? "INFINITY"
                          : reduction.cell->kind == TYPE_DOUBLE ? "DBL_MAX"
                                                                : "FLT_MAX";
    return quote_expression(cx,
                            string_format(cx, "%s%s", is_minimum(reduction) ? "" : "-", largest));
}

Node *reduction_identity(Context *cx, Reduction reduction) {
    const Type *type = reduction_part_type(reduction);
    if (!is_extremum(reduction))
        return reduction.operation == OPERATION_AND
                   ? build_value(cx, value_of_integer(type, -1))
                   : build_int(cx, reduction.operation == OPERATION_MULTIPLY);
    if (type_is_floating(type))
        return float_extreme(cx, reduction);
    const uint64_t least = type_is_signed(type) ? UINT64_C(1) << (type_bits(type) - 1) : 0;
    return build_value(cx,
                       value_of_integer(type, (int64_t)(is_minimum(reduction) ? ~least : least)));
}

Node *reduction_is_touched(Context *cx, Reduction reduction, Node *part) {
    return starts_as_nan(cx, reduction)
               ? quote_expression(cx, "!isnan($1)", part)
               : quote_expression(cx, "$1 != $2", part, reduction_identity(cx, reduction));
}

Node *reduction_update(Context *cx, Reduction reduction, Node *target, Node *value) {
    if (!is_extremum(reduction))
        return quote_statement(
            cx, string_format(cx, "$1 %s= $2;", operator_spelling(reduction_operator(reduction))),
            target, value);
    const bool is_least = is_minimum(reduction);
    if (reduction.operation >= OPERATION_FMIN)
        return quote_statement(cx, is_least ? "$1 = fmin($1, $2);" : "$1 = fmax($1, $2);", target,
                               value);
    // A comparison is exact for floats.
    if (value->kind == NODE_NAME || type_is_floating(reduction.cell))
        return quote_statement(cx, is_least ? "if ($2 < $1) $1 = $2;" : "if ($2 > $1) $1 = $2;",
                               target, value);
    return quote_statement(cx, "$1 = $2;", target,
                           compose_extremum(cx, is_least ? OP_LESS : OP_GREATER, target, value));
}
