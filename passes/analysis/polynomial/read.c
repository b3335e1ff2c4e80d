// From an expression to its polynomial. Whatever cannot be seen through becomes an atom, so the
// reading never fails on an integer; the care goes into conversions and into what makes atoms
// equal.
#include "passes/analysis/polynomial.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "passes/analysis/effects.h"

// Both keep the time for one expression bounded, however variables are chained.
enum { NODE_BUDGET = 400, MAX_USES_SEARCHED = 256 };

static const Polynomial INVALID = {0};

// ---- Atoms ----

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

Atom atom_variable(Symbol *symbol) {
    return (Atom){.kind = ATOM_VARIABLE, .symbol = symbol, .is_stable = !symbol_may_change(symbol)};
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

// ---- Conversions ----

typedef struct Reader {
    Context *cx;
    bool through_variables, no_wrap;
    int budget;
} Reader;

static Polynomial read_expression(Reader *reader, const Node *expression);

static int least_bits(const Type *type) {
    return type->has_device_width ? 32 : type_bits(type);
}

static bool is_at_least_as_wide(const Type *wide, const Type *narrow) {
    return (wide->has_device_width && narrow->has_device_width) ||
           least_bits(wide) >= type_bits(narrow);
}

static bool holds_every_value(const Type *to, const Type *from) {
    if (to->is_enum || from->is_enum)
        return false;
    if (type_is_signed(to) == type_is_signed(from))
        return is_at_least_as_wide(to, from);
    return type_is_signed(to) && least_bits(to) > type_bits(from);
}

// Ids and sizes are below 2^31, so they survive any conversion to 32 bits or more.
static bool is_lone_query(Polynomial value) {
    return value.count == 1 && value.constant == 0 && value.terms->factor == 1 &&
           value.terms->degree == 1 && value.terms->atoms[0]->kind == ATOM_QUERY;
}

// The operand's value after conversion to `type`; not valid where that may change it.
static Polynomial read_as(Reader *reader, const Node *operand, const Type *type) {
    const Type *from = operand->type;
    Polynomial value = read_expression(reader, operand);
    if (!value.is_valid || type->kind == TYPE_BOOL)
        return INVALID;
    if (value.count == 0 && !value.may_wrap && type_bits(type) <= 32 && !type->is_enum)
        return polynomial_constant(value_of_integer(type, value.constant).integer);
    if (type_bits(type) >= 32 && (reader->no_wrap || is_lone_query(value)))
        return value;
    // Widening would expose a wrap that the polynomial does not show.
    if (value.may_wrap && !is_at_least_as_wide(from, type))
        value = polynomial_atom(reader->cx, atom_of(operand));
    if (holds_every_value(type, from))
        return value;
    if (type_is_signed(type) || type->is_enum || type_bits(type) < 32 ||
        !is_at_least_as_wide(type, from))
        return INVALID;
    value.may_wrap |= value.count > 0 || value.constant < 0;
    return value;
}

// In 32 bits, adding 0xFFFFFFFF is subtracting 1; the signed form is the one that does not wrap.
static Polynomial reduce_to_32_bits(Context *cx, Polynomial value, const Type *type) {
    if (value.count == 0)
        return polynomial_constant(value_of_integer(type, value.constant).integer);
    const Type *signed_type = type_basic(TYPE_INT);
    Term *terms = NEW_ARRAY(cx, Term, value.count);
    for (size_t i = 0; i < value.count; i++) {
        terms[i] = value.terms[i];
        terms[i].factor = value_of_integer(signed_type, terms[i].factor).integer;
        if (terms[i].factor == 0)
            return INVALID;
    }
    value.terms = terms;
    value.constant = value_of_integer(signed_type, value.constant).integer;
    return value;
}

// The result of an operation in `type`, which wraps if that is unsigned or `wraps_if_signed`.
static Polynomial finish(Reader *reader, Polynomial value, const Type *type, bool wraps_if_signed) {
    if (!value.is_valid || (type_is_signed(type) && !wraps_if_signed))
        return value;
    value.may_wrap = !reader->no_wrap;
    return type_bits(type) == 32 ? reduce_to_32_bits(reader->cx, value, type) : value;
}

// ---- Variables ----

static bool may_change_within(const Symbol *symbol, const Node *scope) {
    if (!is_register(symbol) || !symbol_may_change(symbol))
        return false;
    if (symbol->is_escaped || symbol->uses.count > MAX_USES_SEARCHED)
        return true;
    FOR_EACH (use, &symbol->uses)
        if ((effects_use(*use) & USE_WRITE) && node_contains(scope, *use))
            return true;
    return false;
}

// A goto can skip a declaration, and so leave a variable behind the ones it was computed from.
static bool may_skip_declarations(Context *cx, const Node *scope) {
    if (!name_of(cx, "goto")->is_written)
        return false;
    FOR_EACH_NODE (node, scope)
        if (node->kind == NODE_LABEL)
            return true;
    return false;
}

// Whether `value`, the initializer of a variable, could be computed anew anywhere in its scope.
static bool holds_throughout(Context *cx, Polynomial value, const Node *scope) {
    Atoms atoms = polynomial_atoms(cx, value);
    FOR_EACH (atom, &atoms) {
        if (atom->kind == ATOM_IMPURE)
            return false;
        FOR_EACH_NODE (node, atom->node) {
            if (may_change_within(node->symbol, scope))
                return false;
            if (is_register(node->symbol) && node->symbol->kind == SYMBOL_VARIABLE &&
                may_skip_declarations(cx, scope))
                return false;
        }
    }
    return true;
}

static Polynomial read_variable(Reader *reader, const Symbol *symbol) {
    if (!reader->through_variables || !is_register(symbol) || symbol_may_change(symbol) ||
        !node_is(symbol->declaration, NODE_VARIABLE))
        return INVALID;
    const Node *initializer = symbol->declaration->children[VARIABLE_INITIALIZER];
    const Node *declaration = symbol->declaration->parent;
    if (!initializer || !node_is_expression(initializer) || !declaration || !declaration->parent)
        return INVALID;
    Polynomial value = read_as(reader, initializer, symbol->type);
    return holds_throughout(reader->cx, value, declaration->parent) ? value : INVALID;
}

// ---- Operations ----

static Polynomial read_shift(Reader *reader, const Node *shift) {
    int64_t count;
    if (!constant_integer(shift->children[RIGHT], &count) || count < 0 || count > 30)
        return INVALID;
    Polynomial value = read_as(reader, shift->children[LEFT], shift->type);
    value = polynomial_scale(reader->cx, value, INT64_C(1) << count);
    return finish(reader, value, shift->type, true);
}

static Polynomial read_binary(Reader *reader, const Node *node) {
    if (node->op == OP_SHIFT_LEFT)
        return read_shift(reader, node);
    if (node->op != OP_ADD && node->op != OP_SUBTRACT && node->op != OP_MULTIPLY)
        return INVALID;
    Polynomial left = read_as(reader, node->children[LEFT], node->type);
    Polynomial right = read_as(reader, node->children[RIGHT], node->type);
    Polynomial result = node->op == OP_ADD        ? polynomial_add(reader->cx, left, right)
                        : node->op == OP_SUBTRACT ? polynomial_subtract(reader->cx, left, right)
                                                  : polynomial_multiply(reader->cx, left, right);
    return finish(reader, result, node->type, false);
}

static Polynomial read_unary(Reader *reader, const Node *node) {
    if (node->op != OP_PLUS && node->op != OP_NEGATE)
        return INVALID;
    Polynomial value = read_as(reader, node->children[OPERAND], node->type);
    if (node->op == OP_PLUS)
        return value;
    return finish(reader, polynomial_scale(reader->cx, value, -1), node->type, false);
}

static Polynomial read_call(Reader *reader, const Node *call) {
    bool adds = call_is(call, "mad24");
    if (!adds && !call_is(call, "mul24"))
        return INVALID;
    Polynomial left = read_as(reader, call->children[1], call->type);
    Polynomial right = read_as(reader, call->children[2], call->type);
    Polynomial result = polynomial_multiply(reader->cx, left, right);
    if (adds)
        result = polynomial_add(reader->cx, result, read_as(reader, call->children[3], call->type));
    return finish(reader, result, call->type, true);
}

static Polynomial read_operation(Reader *reader, const Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return read_variable(reader, node->symbol);
    case NODE_UNARY:
        return read_unary(reader, node);
    case NODE_BINARY:
        return read_binary(reader, node);
    case NODE_CAST:
        return read_as(reader, node->children[CAST_OPERAND], node->type);
    case NODE_CALL:
        return read_call(reader, node);
    default:
        return INVALID;
    }
}

static Polynomial read_expression(Reader *reader, const Node *expression) {
    expression = node_strip(expression);
    if (!expression->type || !type_is_integer(expression->type))
        return INVALID;
    Polynomial result = INVALID;
    int64_t constant;
    if (constant_integer(expression, &constant))
        result = polynomial_constant(constant);
    else if (--reader->budget > 0)
        result = read_operation(reader, expression);
    return result.is_valid ? result : polynomial_atom(reader->cx, atom_of(expression));
}

Polynomial polynomial_of(Context *cx, const Node *expression, unsigned flags) {
    Reader reader = {cx, flags & POLYNOMIAL_THROUGH_VARIABLES, flags & POLYNOMIAL_NO_WRAP,
                     NODE_BUDGET};
    return read_expression(&reader, expression);
}
