// Atoms: the values that a polynomial does not look into, and when two of them are one.
#include "passes/analysis/polynomial.h"

#include "frontend/sema/builtin.h"

static bool is_register(const Symbol *symbol) {
    return symbol_is_private(symbol) && !symbol->type->is_volatile;
}

static bool is_constant_memory(const Node *node) {
    return node->type && node->type->space == SPACE_CONSTANT && !node->type->is_volatile;
}

// Of the node alone, not of its operands.
static bool is_pure(const Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return node->symbol && (is_register(node->symbol) || is_constant_memory(node) ||
                                !symbol_is_variable(node->symbol));
    case NODE_UNARY:
        if (node->op == OP_DEREFERENCE)
            return is_constant_memory(node);
        return node->op != OP_INCREMENT && node->op != OP_DECREMENT;
    case NODE_INDEX:
        return is_constant_memory(node);
    case NODE_MEMBER:
        return node->op == OP_DOT || is_constant_memory(node);
    case NODE_CALL:
        return call_builtin(node) && (call_builtin(node)->flags & BUILTIN_PURE);
    case NODE_ASSIGN:
    case NODE_POSTFIX:
    case NODE_BLOCK_VALUE:
    case NODE_OPAQUE:
        return false;
    default:
        return true;
    }
}

Symbol *atom_symbol(Context *cx, Name *name) {
    Symbol *symbol = NEW(cx, Symbol);
    *symbol = (Symbol){.kind = SYMBOL_VARIABLE, .name = name, .type = type_basic(TYPE_INT)};
    return symbol;
}

Atom atom_variable(Symbol *symbol) {
    return (Atom){.kind = ATOM_VARIABLE, .symbol = symbol, .is_stable = !symbol_may_change(symbol)};
}

Atom atom_base(Symbol *symbol) {
    return (Atom){.kind = ATOM_BASE, .symbol = symbol, .is_stable = true};
}

Atom atom_query(QueryKind kind, int dimension) {
    return (Atom){.kind = ATOM_QUERY, .query = {kind, dimension}, .is_stable = true};
}

Atom atom_of(const Node *expression) {
    expression = node_strip(expression);
    Symbol *symbol = expression_symbol(expression);
    Query query = query_of(expression);
    Atom atom = {.kind = ATOM_OPAQUE, .is_stable = true};
    if (is_register(symbol)) {
        atom = atom_variable(symbol);
    } else if (query.kind != QUERY_NONE && (query.dimension >= 0 || expression->count == 1)) {
        atom = atom_query(query.kind, query.dimension);
    } else {
        FOR_EACH_NODE (node, expression) {
            if (!is_pure(node))
                return (Atom){.kind = ATOM_IMPURE, .node = expression};
            if (is_register(node->symbol) && symbol_may_change(node->symbol))
                atom.is_stable = false;
        }
    }
    atom.node = expression;
    return atom;
}

bool atom_is_address(const Atom *atom) {
    return atom->kind == ATOM_BASE || (atom->node && expression_is_address(atom->node));
}

static const Node *next_declared(const Node *root, const Node *node) {
    while (node && !(node->symbol && node->symbol->declaration))
        node = node_next(root, node);
    return node;
}

// For trees that are spelled alike.
static bool are_bound_alike(const Node *left, const Node *right) {
    const Node *in_left = next_declared(left, left), *in_right = next_declared(right, right);
    while (in_left && in_right && in_left->symbol == in_right->symbol) {
        in_left = next_declared(left, node_next(left, in_left));
        in_right = next_declared(right, node_next(right, in_right));
    }
    return !in_left && !in_right;
}

bool atom_equal(const Atom *left, const Atom *right) {
    if (left->kind != right->kind)
        return false;
    switch (left->kind) {
    case ATOM_VARIABLE:
    case ATOM_BASE:
        return left->symbol == right->symbol;
    case ATOM_QUERY:
        return left->query.kind == right->query.kind &&
               left->query.dimension == right->query.dimension;
    case ATOM_OPAQUE:
        return left->node == right->node ||
               (node_equal(left->node, right->node) && are_bound_alike(left->node, right->node));
    case ATOM_IMPURE:
        break;
    }
    return left->node == right->node;
}
