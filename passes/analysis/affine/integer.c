// From an integer expression to its polynomial. A value that may have wrapped is right modulo the
// range of its type, and stays so through + - * and narrowing. Only widening exposes the wrap, so
// that is where a proviso is needed.
#include "passes/analysis/affine/reader.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "passes/framework/annotation.h"

// An object is not so close to the top of memory that this many bytes past it would wrap.
enum { MAX_ADDRESS_SLACK = 1 << 16 };

static const Polynomial INVALID = {0};

// ---- Wrapping ----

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

static bool lies_in(const Reader *reader, Polynomial value, Range range) {
    Ranges *ranges = reader->reading.ranges;
    return range_contains(range, polynomial_range(reader->cx, value, NULL, NULL)) ||
           (ranges && range_contains(range, polynomial_range(reader->cx, value, ranges, NULL)));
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

Polynomial read_wrapped(Reader *reader, Polynomial value, const Type *type) {
    if (value.is_valid && type_bits(type) == 32)
        value = reduce_to_32_bits(reader->cx, value, type);
    value.may_wrap = !lies_in(reader, value, range_on_every_device(type));
    return value;
}

// Whether the reading may go on as if the proviso held.
static bool provide(Reader *reader, Proviso proviso) {
    const unsigned allowing = POLYNOMIAL_NO_WRAP | (proviso.modulus ? 0 : POLYNOMIAL_SMALL_FACTORS);
    if (!(reader->reading.flags & allowing))
        return false;
    proviso.value.may_wrap = false;
    VECTOR_PUSH(reader->cx, &reader->provisos, proviso);
    return true;
}

Polynomial read_exact(Reader *reader, Polynomial value, const Node *node, const Type *type) {
    if (!value.is_valid || !value.may_wrap)
        return value;
    if (!provide(reader, (Proviso){value, range_on_every_device(type), node, type}))
        return type_equal(node->type, type) ? polynomial_atom(reader->cx, atom_of(node)) : INVALID;
    value.may_wrap = false;
    return value;
}

// ---- Conversions ----

Polynomial read_converted(Reader *reader, Polynomial value, const Node *node, const Type *from,
                          const Type *to) {
    if (!value.is_valid || to->kind == TYPE_BOOL || to->is_enum)
        return INVALID;
    if (value.count == 0 && !value.may_wrap && type_bits(to) <= 32)
        return polynomial_constant(value_of_integer(to, value.constant).integer);
    if (!is_at_least_as_wide(from, to))
        value = read_exact(reader, value, node, from);
    const bool is_id = (node_strip(node)->flags & NODE_OLD_ID) && type_bits(to) >= 32;
    if (is_id || holds_every_value(to, from))
        return value;
    value = read_wrapped(reader, value, to);
    return value.may_wrap && type_bits(to) < 32 ? INVALID : value;
}

Polynomial read_as(Reader *reader, const Node *operand, const Type *type) {
    const Type *from = operand->type;
    if (!from || !type)
        return INVALID;
    if (type_is_integer(from) && type_is_integer(type))
        return read_converted(reader, read_expression(reader, operand), operand, from, type);
    const bool keeps_address =
        type_is_address(type) || (reader->sees_addresses && type->has_device_width);
    return type_is_address(from) && keeps_address ? read_expression(reader, operand) : INVALID;
}

// ---- Operations ----

// Signed arithmetic may not overflow, so it wraps only as its operands did.
static Polynomial finish_arithmetic(Reader *reader, Polynomial value, const Type *type) {
    return type_is_signed(type) && !value.may_wrap ? value : read_wrapped(reader, value, type);
}

static Polynomial read_shift(Reader *reader, const Node *shift, const Type *type) {
    int64_t count;
    if (!constant_integer(shift->children[RIGHT], &count) || count < 0 || count > 30)
        return INVALID;
    const Polynomial value = read_as(reader, shift->children[LEFT], type);
    return read_wrapped(reader, polynomial_scale(reader->cx, value, INT64_C(1) << count), type);
}

static bool is_near_address(Context *cx, Polynomial address, Polynomial bytes, const Type *type) {
    Atom base;
    return type->has_device_width && !address.may_wrap && bytes.count == 0 && bytes.constant >= 0 &&
           bytes.constant <= MAX_ADDRESS_SLACK && affine_split_address(cx, address, &base, NULL);
}

Polynomial read_arithmetic(Reader *reader, const Node *node, const Type *type) {
    Context *cx = reader->cx;
    if (node->op == OP_SHIFT_LEFT)
        return read_shift(reader, node, type);
    if (node->op != OP_ADD && node->op != OP_SUBTRACT && node->op != OP_MULTIPLY)
        return INVALID;
    if (expression_is_address(node->children[LEFT]))
        return INVALID; // a difference of pointers counts elements
    const Polynomial left = read_as(reader, node->children[LEFT], type);
    const Polynomial right = read_as(reader, node->children[RIGHT], type);
    const Polynomial result = node->op == OP_ADD        ? polynomial_add(cx, left, right)
                              : node->op == OP_SUBTRACT ? polynomial_subtract(cx, left, right)
                                                        : polynomial_multiply(cx, left, right);
    return node->op == OP_ADD && is_near_address(cx, left, right, type)
               ? result
               : finish_arithmetic(reader, result, type);
}

static Polynomial read_sign(Reader *reader, const Node *node) {
    if (node->op != OP_PLUS && node->op != OP_NEGATE)
        return INVALID;
    const Polynomial value = read_as(reader, node->children[OPERAND], node->type);
    if (node->op == OP_PLUS)
        return value;
    return finish_arithmetic(reader, polynomial_scale(reader->cx, value, -1), node->type);
}

// A device may drop all but 24 bits of it.
static Polynomial read_factor(Reader *reader, const Node *call, uint32_t index) {
    const Range room = range_of_24_bits(call->type);
    Polynomial value = read_as(reader, call->children[index], call->type);
    value.may_wrap = false;
    return lies_in(reader, value, room) || provide(reader, (Proviso){value, room, call, NULL})
               ? value
               : INVALID;
}

static Polynomial read_call(Reader *reader, const Node *call) {
    const bool adds = call_is(call, "mad24");
    if (!adds && !call_is(call, "mul24"))
        return read_helper(reader, call);
    const Polynomial left = read_factor(reader, call, 1);
    Polynomial result = polynomial_multiply(reader->cx, left, read_factor(reader, call, 2));
    if (adds)
        result = polynomial_add(reader->cx, result, read_as(reader, call->children[3], call->type));
    return read_wrapped(reader, result, call->type);
}

static Polynomial read_integer(Reader *reader, const Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return read_variable(reader, node);
    case NODE_POSTFIX:
        return read_variable(reader, node_strip(node->children[OPERAND]));
    case NODE_UNARY:
        return read_sign(reader, node);
    case NODE_BINARY:
        return read_arithmetic(reader, node, node->type);
    case NODE_CAST:
        return read_as(reader, node->children[CAST_OPERAND], node->type);
    case NODE_CALL:
        return read_call(reader, node);
    default:
        return INVALID;
    }
}

Polynomial read_expression(Reader *reader, const Node *expression) {
    const Reading *reading = &reader->reading;
    const Node *node = node_strip(expression);
    if (!node->type || !(type_is_integer(node->type) || type_is_address(node->type)))
        return INVALID;
    const size_t provisos = reader->provisos.count;
    Polynomial result = INVALID;
    int64_t constant;
    if (type_is_integer(node->type) && constant_integer(node, &constant))
        result = polynomial_constant(constant);
    else if (--reader->budget > 0 &&
             !(reading->is_opaque && reading->is_opaque(reading->data, node)))
        result =
            type_is_integer(node->type) ? read_integer(reader, node) : read_pointer(reader, node);
    if (node->flags & (NODE_OLD_ID | NODE_UNWRAPPED))
        result.may_wrap = false;
    if (result.is_valid)
        return result;
    reader->provisos.count = provisos;
    return polynomial_atom(reader->cx, atom_of(node));
}
