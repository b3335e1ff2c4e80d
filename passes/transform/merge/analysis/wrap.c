// Where an integer may wrap around between one merged item and the next, and so leave its line:
//
//     int s = get_global_id(0) + seed;        ..., INT_MAX, INT_MIN, ...
//     ulong wide = i * 40503u;                ..., 4294938120, 11327, ...
//
// Signed + - * may not overflow, but conversions, shifts, mul24 and unsigned arithmetic may wrap.
// They are known not to where the ids' range rules it out, and are taken not to in an index.
#include "passes/analysis/polynomial.h"
#include "passes/analysis/range.h"
#include "passes/transform/merge/analysis/shape.h"

// ---- Indices ----

static bool is_access_argument(const Node *call, const Node *argument) {
    const Builtin *builtin = call_builtin(call);
    if (!builtin)
        return false;
    if (builtin->family == BUILTIN_LOAD || builtin->family == BUILTIN_STORE)
        return argument == node_strip(call->children[call->count - 2]);
    return builtin->family == BUILTIN_IMAGE_READ ||
           (builtin->family == BUILTIN_IMAGE_WRITE && argument == node_strip(call->children[2]));
}

// Whether a wrap in the operand would show in the integer that `user` makes of it.
static bool passes_on(const Node *user, const Node *operand) {
    if (!node_is_expression(user) || !user->type || !type_is_wide_integer(type_lane(user->type)))
        return false;
    const bool is_first = operand == node_strip(user->children[0]);
    switch (user->kind) {
    case NODE_BINARY:
        return user->op == OP_ADD || user->op == OP_SUBTRACT || user->op == OP_MULTIPLY ||
               (user->op == OP_SHIFT_LEFT && is_first);
    case NODE_UNARY:
        return user->op == OP_PLUS || user->op == OP_NEGATE;
    case NODE_CONDITIONAL:
        return !is_first;
    default:
        return user->kind == NODE_CAST || user->kind == NODE_VECTOR || call_is(user, "mul24") ||
               call_is(user, "mad24");
    }
}

// Whether its value goes into an access, or into a variable that is known to.
static bool reaches_index(const Shape *shape, const Node *expression) {
    const Node *node = node_strip(expression);
    const Node *user = node_user(node);
    for (; user && passes_on(user, node); user = node_user(node))
        node = user;
    if (!user)
        return false;
    if (user->kind == NODE_VARIABLE)
        return map_has(&shape->indices, user->symbol);
    if (user->kind == NODE_CALL)
        return is_access_argument(user, node);
    const bool adds = user->op == OP_ADD || user->op == OP_SUBTRACT;
    if (user->kind == NODE_INDEX || (adds && expression_is_address(user)))
        return true;
    return user->kind == NODE_ASSIGN && (adds || user->op == OP_NONE) &&
           map_has(&shape->indices, expression_symbol(user->children[LEFT]));
}

// Values flow forward, so one sweep backward finds all but those that go round a loop first.
void wrap_find_indices(Shape *shape, const Node *body) {
    const Nodes names = node_collect_backward(shape->cx, body, NODE_NAME);
    FOR_EACH (name, &names) {
        const Symbol *symbol = (*name)->symbol;
        if (symbol_is_variable(symbol) && type_is_wide_integer(type_lane(symbol->type)) &&
            reaches_index(shape, *name))
            map_add(shape->cx, &shape->indices, symbol);
    }
}

bool wrap_is_index(const Shape *shape, const Node *expression) {
    return map_has(&shape->indices, expression_symbol(expression)) ||
           reaches_index(shape, expression);
}

// ---- Proofs ----

// Whether it is a short sum of ids and sizes that, were nothing to wrap, would fit the type. Unlike
// range_of(), this looks past `get_global_id(0) - 1` in size_t, and leans on no test around it,
// which the first item may have failed.
static bool is_bounded(const Shape *shape, const Node *expression, const Type *type) {
    const Polynomial sum = polynomial_of(shape->cx, expression, POLYNOMIAL_INDEX);
    Range range = {sum.constant, sum.constant};
    if (!sum.is_valid || sum.constant < INT32_MIN || sum.constant > UINT32_MAX)
        return false;
    for (size_t i = 0; i < sum.count; i++) {
        const Term *term = &sum.terms[i];
        if (term->degree > 1 || term->atoms[0]->kind != ATOM_QUERY || term->factor > MAX_STEP ||
            term->factor < -MAX_STEP)
            return false;
        *(term->factor > 0 ? &range.most : &range.least) += term->factor * INT32_MAX;
    }
    return range_fits(range, type);
}

bool wrap_fits(const Shape *shape, const Node *expression, const Type *type) {
    return wrap_is_index(shape, expression) || is_bounded(shape, expression, type);
}

bool wrap_is_plain(Shape *shape, const Node *expression) {
    const Type *type = type_promoted(expression->type);
    return linear_is_natural(shape, expression) && wrap_fits(shape, expression, type);
}

// On some device, since size_t has 32 bits or 64.
static bool may_be_wider(const Type *type, const Type *than) {
    return than->has_device_width ? !type->has_device_width && type_bits(type) > 32
                                  : type_bits(type) > type_bits(than);
}

bool wrap_survives(Shape *shape, const Node *value, const Type *type) {
    const Type *from = value->type;
    if (type_is_signed(from))
        return !type_is_signed(type) || !may_be_wider(from, type) || wrap_fits(shape, value, type);
    // Zeros fill the new bits, so even an index must not have gone below zero.
    if (type_bits(type) > type_bits(from))
        return wrap_is_plain(shape, value);
    if (type_is_signed(type))
        return wrap_fits(shape, value, may_be_wider(type, from) ? from : type);
    return !may_be_wider(type, from) || wrap_fits(shape, value, from);
}
