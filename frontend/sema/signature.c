// Reading the signatures of the built-in table, such as "f:T(TS)" for fmin.
//
// The first letter is the domain of the generic type T: f floating, F float alone, i integer,
// n integer but not long, w int and uint, a any, - none; g is any, but whether there is a form for
// a type narrower than int depends on the device. Then come the result and the parameters:
//
//     T  the generic type      S  T, or a scalar for all lanes    L  a lane of T
//     U  T made unsigned       C  the result of comparing T       K  an integer as wide as T
//     N  an int for each lane  D  T with lanes twice as wide      R  a float as wide as T
//     P  a pointer to T        M  T's lanes, as many as the last argument has
//     A  the type in the name  E  what the first argument points to
//     V  a vector of what the last argument points to; H, of floats; the name gives the width
//     X  a texel               Z  an image's dimensions           e  event_t
//     B  the sum of the products of two vectors of bytes
//     v  void    b  bool    i  int    u  uint    z  size_t
//     ?  unknown               *  taken as it is                  .  any more, as they are
#include "frontend/sema/checker.h"

#include <stdlib.h>

enum { DOMAIN_AT = 0, RESULT_AT = 2, PARAMETERS_AT = 4 };

typedef struct Call {
    Context *cx;
    const Node *node;
    const char *signature;
    uint32_t count;
    const Type *generic;
} Call;

static const Type *argument_type(const Call *call, uint32_t index) {
    return call->node->children[index + 1]->type;
}

static uint32_t fixed_count(const Call *call) {
    return (uint32_t)strcspn(call->signature + PARAMETERS_AT, ".)");
}

static char parameter_code(const Call *call, uint32_t index) {
    return (char)(index < fixed_count(call) ? call->signature[PARAMETERS_AT + index] : '*');
}

static const Type *pointee(const Call *call, uint32_t index) {
    const Type *type = argument_type(call, index);
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY
               ? type_unqualified(call->cx, type->element)
               : type_basic(TYPE_UNKNOWN);
}

static bool is_in_domain(char domain, TypeKind kind) {
    switch (domain) {
    case 'f':
        return kind >= TYPE_HALF && kind <= TYPE_DOUBLE;
    case 'F':
        return kind == TYPE_FLOAT;
    case 'i':
        return kind >= TYPE_CHAR && kind <= TYPE_ULONG;
    case 'n':
        return kind >= TYPE_CHAR && kind <= TYPE_UINT;
    case 'w':
        return kind == TYPE_INT || kind == TYPE_UINT;
    default:
        return kind >= TYPE_CHAR && kind <= TYPE_DOUBLE;
    }
}

typedef enum Rank { RANK_EXACT, RANK_PROMOTION, RANK_CONVERSION } Rank;

// How well an argument suits the overload for the scalar `kind`.
static Rank rank(const Call *call, uint32_t index, TypeKind kind) {
    const Type *from = argument_type(call, index), *to = type_basic(kind);
    const char code = parameter_code(call, index);
    if (code == 'K' || code == 'U')
        to = type_integer(type_bits(to),
                          code == 'K' && (type_is_signed(from) || from->kind < TYPE_INT));
    else if (code != 'T' && code != 'S')
        return RANK_EXACT;
    if (from->kind == to->kind ||
        (code == 'K' && type_is_integer(from) && type_bits(from) == type_bits(to)))
        return RANK_EXACT;
    const bool promotes =
        type_promoted(from)->kind == to->kind || (from->kind == TYPE_FLOAT && kind == TYPE_DOUBLE);
    return promotes ? RANK_PROMOTION : RANK_CONVERSION;
}

static bool is_better(const Call *call, TypeKind kind, TypeKind rival) {
    bool wins = false;
    for (uint32_t i = 0; i < call->count; i++) {
        const Rank own = rank(call, i, kind), other = rank(call, i, rival);
        if (own > other)
            return false;
        wins |= own < other;
    }
    return wins;
}

// The overload that no other matches better in any argument, as in C++; TYPE_UNKNOWN if none.
static TypeKind best_scalar(const Call *call) {
    const char domain = call->signature[DOMAIN_AT];
    TypeKind best = TYPE_UNKNOWN;
    for (TypeKind kind = TYPE_CHAR; kind <= TYPE_DOUBLE; kind++)
        if (is_in_domain(domain, kind) && (!best || is_better(call, kind, best)))
            best = kind;
    for (TypeKind kind = TYPE_CHAR; kind <= TYPE_DOUBLE; kind++)
        if (is_in_domain(domain, kind) && kind != best && !is_better(call, best, kind))
            return TYPE_UNKNOWN;
    return best;
}

// NULL if the arguments are known and no one overload takes them.
static const Type *find_generic(const Call *call) {
    const char domain = call->signature[DOMAIN_AT];
    const Type *first = NULL;
    bool is_known = true, are_alike = true;
    for (uint32_t i = 0; i < call->count; i++) {
        const char code = parameter_code(call, i);
        const Type *type = code == 'P' ? pointee(call, i) : argument_type(call, i);
        const bool is_generic = code == 'T' || code == 'S' || code == 'P';
        if (is_generic && (type->kind == TYPE_VECTOR || (code == 'P' && type_is_floating(type))))
            return type_unqualified(call->cx, type);
        if (code != '*')
            is_known &= type->kind != TYPE_UNKNOWN && type->kind != TYPE_VECTOR;
        // Some compilers add overloads for double to the native functions.
        is_known &= domain != 'F' || !type_is_floating(type) || type->kind == TYPE_FLOAT;
        first = first || !is_generic ? first : type;
        are_alike &= code != 'K' && (!is_generic || type_equal(first, type));
    }
    if (!is_known || !first || (domain == 'g' && type_promoted(first)->kind != first->kind))
        return type_basic(TYPE_UNKNOWN);
    const TypeKind kind =
        are_alike && is_in_domain(domain, first->kind) ? first->kind : best_scalar(call);
    if (kind == TYPE_UNKNOWN)
        return NULL;
    return first->kind == kind && first->has_device_width ? type_unqualified(call->cx, first)
                                                          : type_basic(kind);
}

// The type in `convert_uchar4_sat` or `as_size_t`.
static const Type *type_in_name(Context *cx, const char *name) {
    name = strchr(name, '_') + 1;
    const size_t length = strcspn(name, "_");
    const Type *type = type_from_builtin_name(cx, string_copy(cx, name, length));
    if (type)
        return type;
    return *name == 's' || *name == 'u' ? type_size_t() : type_ptrdiff_t();
}

static int width_in_name(const char *name) {
    const char *digits = strpbrk(name, "12348");
    return digits ? (int)strtol(digits, NULL, 10) : 1;
}

static bool is_image(const Call *call, const char *part_of_name) {
    const Type *image = argument_type(call, 0);
    return image->kind == TYPE_HANDLE && strstr(image->alias, part_of_name);
}

static const Type *texel_type(const Call *call) {
    const char *suffix = strstr(call_name(call->node), "image") + strlen("image");
    const TypeKind lane = *suffix == 'f'   ? TYPE_FLOAT
                          : *suffix == 'h' ? TYPE_HALF
                          : *suffix == 'i' ? TYPE_INT
                                           : TYPE_UINT;
    return type_vector(call->cx, type_basic(lane), is_image(call, "depth") ? 1 : 4);
}

static const Type *atomic_value_type(const Call *call) {
    const Type *cell = pointee(call, 0);
    if (cell->kind == TYPE_HANDLE && string_starts_with(cell->alias, "atomic_"))
        cell = type_from_builtin_name(call->cx, cell->alias + strlen("atomic_"));
    return cell && type_is_arithmetic(cell) ? cell : type_basic(TYPE_UNKNOWN);
}

static bool is_byte_vector(const Type *type) {
    return type->kind == TYPE_VECTOR && type_is_integer(type->element) &&
           type_bits(type->element) == 8;
}

static const Type *byte_product_type(const Call *call) {
    const Type *left = argument_type(call, 0), *right = argument_type(call, 1);
    if (!is_byte_vector(left) || !is_byte_vector(right))
        return type_basic(TYPE_UNKNOWN);
    return type_integer(32, type_is_signed(left->element) || type_is_signed(right->element));
}

static const Type *type_from_generic(const Call *call, char code) {
    Context *cx = call->cx;
    const Type *generic = call->generic, *lane = type_lane(generic);
    const int width = type_width(generic), bits = type_bits(lane);
    if (generic->kind == TYPE_UNKNOWN)
        return generic;
    switch (code) {
    case 'L':
        return lane;
    case 'U':
        return lane->has_device_width ? type_size_t()
                                      : type_vector(cx, type_integer(bits, false), width);
    case 'C':
        return type_of_comparison(cx, generic);
    case 'K':
        return type_vector(cx, type_integer(bits, true), width);
    case 'N':
        return type_vector(cx, type_basic(TYPE_INT), width);
    case 'D':
        return type_vector(cx, type_integer(bits * 2, type_is_signed(lane)), width);
    case 'R':
        return type_vector(cx, type_basic(TYPE_HALF + (bits > 16) + (bits > 32)), width);
    case 'M': {
        const Type *mask = argument_type(call, call->count - 1);
        return mask->kind == TYPE_VECTOR ? type_vector(cx, lane, type_width(mask))
                                         : type_basic(TYPE_UNKNOWN);
    }
    default:
        return generic;
    }
}

static const Type *decode(const Call *call, char code) {
    Context *cx = call->cx;
    const char *name = call_name(call->node);
    switch (code) {
    case 'A':
        return type_in_name(cx, name);
    case 'E':
        return atomic_value_type(call);
    case 'V': {
        const Type *lane = pointee(call, call->count - 1);
        return type_is_arithmetic(lane) && !lane->has_device_width
                   ? type_vector(cx, lane, width_in_name(name))
                   : type_basic(TYPE_UNKNOWN);
    }
    case 'H':
        return type_vector(cx, type_basic(TYPE_FLOAT), width_in_name(name));
    case 'X':
        return texel_type(call);
    case 'Z':
        return type_vector(cx, type_basic(TYPE_INT), is_image(call, "3d") ? 4 : 2);
    case 'B':
        return byte_product_type(call);
    case 'e':
        return type_handle(cx, "event_t");
    case 'v':
        return type_basic(TYPE_VOID);
    case 'b':
        return type_basic(TYPE_BOOL);
    case 'i':
        return type_basic(TYPE_INT);
    case 'u':
        return type_basic(TYPE_UINT);
    case 'z':
        return type_size_t();
    case '?':
        return type_basic(TYPE_UNKNOWN);
    default:
        return type_from_generic(call, code);
    }
}

static const Type *parameter_type(const Call *call, uint32_t index) {
    const Type *own = argument_type(call, index);
    const char code = parameter_code(call, index);
    // A write to a mipmap has its level where other writes have the texel.
    if (code == '*' || code == 'P' || (code == 'X' && index + 1 < call->count))
        return type_decayed(call->cx, own);
    const Type *type = decode(call, code);
    if (code == 'K' && type_is_integer(type_lane(own)) && type_width(own) == type_width(type) &&
        type_bits(type_lane(own)) == type_bits(type_lane(type)))
        return type_unqualified(call->cx, own);
    return (code == 'S' || code == 'N') && type_is_arithmetic(own) ? type_lane(type) : type;
}

static Call read_call(Context *cx, const Node *node) {
    Call call = {cx, node, call_builtin(node)->signature, node->count - 1, NULL};
    // The one name with forms that no single signature covers.
    if (call.count == 2 && call_is(node, "dot") &&
        (is_byte_vector(argument_type(&call, 0)) || is_byte_vector(argument_type(&call, 1))))
        call.signature = "-:B(**)";
    return call;
}

const Type *builtin_parameter_type(Context *cx, const Node *call, uint32_t argument) {
    Call read = read_call(cx, call);
    const Type *generic = find_generic(&read);
    read.generic = generic ? generic : type_basic(TYPE_UNKNOWN);
    return parameter_type(&read, argument);
}

static bool suits_operand(const Builtin *builtin, const Type *result, const Type *operand) {
    if (builtin->family == BUILTIN_CONVERT)
        return operand->kind == TYPE_UNKNOWN || (type_is_arithmetic(type_lane(operand)) &&
                                                 type_width(operand) == type_width(result));
    return type_size(operand) < 0 || type_size(result) < 0 ||
           type_size(operand) == type_size(result) ||
           // Where as_T is a function, a narrow operand is promoted first.
           type_size(type_promoted(operand)) == type_size(result);
}

const Type *check_builtin_call(Sema *s, const Node *call, const Builtin *builtin) {
    Call read = read_call(s->cx, call);
    const uint32_t fixed = fixed_count(&read);
    if (read.count < fixed || (read.count > fixed && !strchr(read.signature, '.')))
        sema_fail(s, call, "'%s' takes %s, not %u", call_name(call),
                  string_count(s->cx, fixed, "argument"), read.count);
    read.generic = find_generic(&read);
    // What is ambiguous here may not be on a device without doubles, but a pass must not write it.
    if (!read.generic && !(node_strip(call->children[0])->flags & NODE_FRESH))
        read.generic = type_basic(TYPE_UNKNOWN);
    if (!read.generic || (read.generic->kind == TYPE_VECTOR && read.signature[DOMAIN_AT] != 'F' &&
                          !is_in_domain(read.signature[DOMAIN_AT], read.generic->element->kind)))
        sema_fail(s, call, "no one form of '%s' takes these arguments", call_name(call));
    for (uint32_t i = 0; i < fixed; i++)
        check_conversion(s, call->children[i + 1], parameter_type(&read, i));
    const Type *result = decode(&read, read.signature[RESULT_AT]);
    if (read.signature[RESULT_AT] == 'A' &&
        !suits_operand(builtin, result, argument_type(&read, 0)))
        sema_fail(s, call, "'%s' does not take '%s'", call_name(call),
                  sema_spell(s, argument_type(&read, 0)));
    return result;
}
