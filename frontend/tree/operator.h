// Spellings and precedence of operators.
#ifndef CLOPT_FRONTEND_TREE_OPERATOR_H
#define CLOPT_FRONTEND_TREE_OPERATOR_H

#include "frontend/tree/node.h"

typedef enum Precedence {
    PRECEDENCE_COMMA,
    PRECEDENCE_ASSIGN,
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATION,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_CAST,
    PRECEDENCE_UNARY,
    PRECEDENCE_POSTFIX,
} Precedence;

const char *operator_spelling(Operator op);
Precedence expression_precedence(const Node *expression);
// < > <= >= == !=
bool operator_is_comparison(Operator op);
// The comparison that says the same with its operands exchanged: > for <.
Operator operator_mirror(Operator op);
// The comparison that says the opposite, for operands that cannot be NaN: >= for <.
Operator operator_negate(Operator op);

#endif
