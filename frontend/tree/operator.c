#include "frontend/tree/operator.h"

static const struct {
    const char *spelling;
    Precedence precedence; // as a binary operator
    Operator mirror, negation;
} operators[] = {
    [OP_NONE] = {.spelling = ""},
    [OP_MULTIPLY] = {"*", .precedence = PRECEDENCE_PRODUCT},
    [OP_DIVIDE] = {"/", .precedence = PRECEDENCE_PRODUCT},
    [OP_REMAINDER] = {"%", .precedence = PRECEDENCE_PRODUCT},
    [OP_ADD] = {"+", .precedence = PRECEDENCE_SUM},
    [OP_SUBTRACT] = {"-", .precedence = PRECEDENCE_SUM},
    [OP_SHIFT_LEFT] = {"<<", .precedence = PRECEDENCE_SHIFT},
    [OP_SHIFT_RIGHT] = {">>", .precedence = PRECEDENCE_SHIFT},
    [OP_LESS] = {"<", PRECEDENCE_RELATION, OP_GREATER, OP_GREATER_EQUAL},
    [OP_GREATER] = {">", PRECEDENCE_RELATION, OP_LESS, OP_LESS_EQUAL},
    [OP_LESS_EQUAL] = {"<=", PRECEDENCE_RELATION, OP_GREATER_EQUAL, OP_GREATER},
    [OP_GREATER_EQUAL] = {">=", PRECEDENCE_RELATION, OP_LESS_EQUAL, OP_LESS},
    [OP_EQUAL] = {"==", PRECEDENCE_EQUALITY, OP_EQUAL, OP_NOT_EQUAL},
    [OP_NOT_EQUAL] = {"!=", PRECEDENCE_EQUALITY, OP_NOT_EQUAL, OP_EQUAL},
    [OP_BIT_AND] = {"&", .precedence = PRECEDENCE_BIT_AND},
    [OP_BIT_XOR] = {"^", .precedence = PRECEDENCE_BIT_XOR},
    [OP_BIT_OR] = {"|", .precedence = PRECEDENCE_BIT_OR},
    [OP_AND] = {"&&", .precedence = PRECEDENCE_AND},
    [OP_OR] = {"||", .precedence = PRECEDENCE_OR},
    [OP_COMMA] = {",", .precedence = PRECEDENCE_COMMA},
    [OP_PLUS] = {.spelling = "+"},
    [OP_NEGATE] = {.spelling = "-"},
    [OP_NOT] = {.spelling = "!"},
    [OP_COMPLEMENT] = {.spelling = "~"},
    [OP_ADDRESS] = {.spelling = "&"},
    [OP_DEREFERENCE] = {.spelling = "*"},
    [OP_INCREMENT] = {.spelling = "++"},
    [OP_DECREMENT] = {.spelling = "--"},
    [OP_DOT] = {.spelling = "."},
    [OP_ARROW] = {.spelling = "->"},
    [OP_STRUCT] = {.spelling = "struct"},
    [OP_UNION] = {.spelling = "union"},
    [OP_ENUM] = {.spelling = "enum"},
};

const char *operator_spelling(Operator op) {
    return operators[op].spelling;
}

Precedence expression_precedence(const Node *expression) {
    switch (expression->kind) {
    case NODE_BINARY:
        return operators[expression->op].precedence;
    case NODE_ASSIGN:
        return PRECEDENCE_ASSIGN;
    case NODE_CONDITIONAL:
        return PRECEDENCE_CONDITIONAL;
    case NODE_CAST:
    case NODE_VECTOR: // compilers disagree on whether a postfix operator may follow it
        return PRECEDENCE_CAST;
    case NODE_UNARY:
    case NODE_SIZEOF:
        return PRECEDENCE_UNARY;
    default:
        return PRECEDENCE_POSTFIX;
    }
}

bool operator_is_comparison(Operator op) {
    return operators[op].mirror != OP_NONE;
}

Operator operator_mirror(Operator op) {
    return operators[op].mirror;
}

Operator operator_negate(Operator op) {
    return operators[op].negation;
}
