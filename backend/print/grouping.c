// Decides on parentheses by precedence, and on braces by what a body holds.
#include "backend/print/grouping.h"

#include "frontend/sema/form.h"
#include "frontend/tree/operator.h"

static Precedence least_precedence(const Node *parent, uint32_t index) {
    switch (parent->kind) {
    case NODE_BINARY:
        return expression_precedence(parent) + (index == RIGHT);
    case NODE_ASSIGN:
        return index == LEFT ? PRECEDENCE_UNARY : PRECEDENCE_ASSIGN;
    case NODE_CONDITIONAL:
        return index == IF_ELSE ? PRECEDENCE_CONDITIONAL : PRECEDENCE_OR;
    case NODE_UNARY:
        return parent->op == OP_INCREMENT || parent->op == OP_DECREMENT ? PRECEDENCE_UNARY
                                                                        : PRECEDENCE_CAST;
    case NODE_CAST:
        return PRECEDENCE_CAST;
    case NODE_SIZEOF:
    case NODE_POSTFIX:
    case NODE_MEMBER:
        return PRECEDENCE_POSTFIX;
    case NODE_INDEX:
        return index == INDEX_BASE ? PRECEDENCE_POSTFIX : PRECEDENCE_COMMA;
    case NODE_CALL:
        return index == 0 ? PRECEDENCE_POSTFIX : PRECEDENCE_ASSIGN;
    case NODE_PAREN:
    case NODE_TYPEOF:
        return PRECEDENCE_COMMA;
    case NODE_CASE:
    case NODE_ENUMERATOR:
    case NODE_DESIGNATOR:
        return PRECEDENCE_CONDITIONAL;
    default:
        return node_is_statement(parent) ? PRECEDENCE_COMMA : PRECEDENCE_ASSIGN;
    }
}

static bool is_easily_misread(const Node *parent, const Node *child) {
    // Compilers warn about `mask & (a < b) ? x : y`, and -Werror would refuse it.
    if (parent->kind == NODE_CONDITIONAL && child == parent->children[IF_CONDITION])
        return child->kind == NODE_BINARY && !expression_is_truth(child) &&
               expression_is_truth(node_strip(child->children[RIGHT]));
    if (parent->kind != NODE_BINARY)
        return false;
    const bool is_comparison = operator_is_comparison(parent->op);
    const Precedence outer = expression_precedence(parent);
    const bool is_bitwise = outer >= PRECEDENCE_BIT_OR && outer <= PRECEDENCE_BIT_AND;
    if (node_is_unary(child, OP_NOT))
        return child == parent->children[LEFT] && (is_comparison || is_bitwise);
    if (child->kind != NODE_BINARY)
        return false;
    if (is_comparison)
        return operator_is_comparison(child->op);
    if (is_bitwise || outer == PRECEDENCE_SHIFT)
        return child->op != parent->op;
    return parent->op == OP_OR && child->op == OP_AND;
}

// In `(float4)(a + b).x` the member would be taken from the vector.
static bool would_make_vector_literal(const Node *parent, const Node *child) {
    if (parent->kind != NODE_CAST)
        return false;
    while (child->kind == NODE_MEMBER || child->kind == NODE_INDEX || child->kind == NODE_POSTFIX) {
        if (child->children[0]->kind == NODE_PAREN || grouping_needs_parentheses(child, 0))
            return true;
        child = child->children[0];
    }
    return false;
}

bool grouping_needs_parentheses(const Node *parent, uint32_t index) {
    const Node *child = parent->children[index];
    if (!node_is_expression(child) || child->kind == NODE_OPAQUE)
        return false;
    return expression_precedence(child) < least_precedence(parent, index) ||
           is_easily_misread(parent, child) || would_make_vector_literal(parent, child);
}

static bool ends_in_open_if(const Node *statement) {
    for (;;) {
        switch (statement->kind) {
        case NODE_IF:
            if (!statement->children[IF_ELSE])
                return true;
            break;
        case NODE_FOR:
        case NODE_WHILE:
        case NODE_SWITCH:
        case NODE_CASE:
        case NODE_DEFAULT:
        case NODE_LABEL:
        case NODE_ATTRIBUTED:
            break;
        default:
            return false;
        }
        statement = statement->children[statement->count - 1];
    }
}

bool grouping_needs_braces(const Node *parent, uint32_t index) {
    const Node *child = parent->children[index];
    if (child->kind == NODE_DECLARATION)
        return parent->kind != NODE_FOR || index != FOR_INIT;
    if (node_is_loop(child) && child->children[LOOP_HINTS] && (child->flags & NODE_FRESH))
        return parent->kind == NODE_IF || node_is_loop(parent);
    if (parent->kind != NODE_IF || index != IF_THEN)
        return false;
    // The inner `else` is not ambiguous, but compilers warn about it.
    return parent->children[IF_ELSE] ? ends_in_open_if(child)
                                     : child->kind == NODE_IF && child->children[IF_ELSE] &&
                                           ((parent->flags | child->flags) & NODE_FRESH);
}
