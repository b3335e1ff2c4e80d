// Making and comparing types, and OpenCL's rules for converting between them. The plain scalars
// and vectors are constants, so typing ordinary arithmetic allocates nothing.
#include "frontend/tree/type.h"

#define SCALAR(scalar) [scalar] = {.kind = (scalar)}

static const Type scalars[] = {
    SCALAR(TYPE_UNKNOWN), SCALAR(TYPE_VOID),   SCALAR(TYPE_BOOL),   SCALAR(TYPE_CHAR),
    SCALAR(TYPE_UCHAR),   SCALAR(TYPE_SHORT),  SCALAR(TYPE_USHORT), SCALAR(TYPE_INT),
    SCALAR(TYPE_UINT),    SCALAR(TYPE_LONG),   SCALAR(TYPE_ULONG),  SCALAR(TYPE_HALF),
    SCALAR(TYPE_FLOAT),   SCALAR(TYPE_DOUBLE),
};

#define LANES(lane, count)                                                                         \
    { .kind = TYPE_VECTOR, .length = (count), .element = &scalars[lane] }
#define VECTORS(lane)                                                                              \
    [lane] = {LANES(lane, 2), LANES(lane, 3), LANES(lane, 4), LANES(lane, 8), LANES(lane, 16)}

enum { WIDTH_COUNT = 5 };

static const Type vectors[][WIDTH_COUNT] = {
    VECTORS(TYPE_CHAR), VECTORS(TYPE_UCHAR), VECTORS(TYPE_SHORT),  VECTORS(TYPE_USHORT),
    VECTORS(TYPE_INT),  VECTORS(TYPE_UINT),  VECTORS(TYPE_LONG),   VECTORS(TYPE_ULONG),
    VECTORS(TYPE_HALF), VECTORS(TYPE_FLOAT), VECTORS(TYPE_DOUBLE),
};

const Type *type_basic(TypeKind kind) {
    return &scalars[kind];
}

const Type *type_size_t(void) {
    static const Type type = {.kind = TYPE_ULONG, .has_device_width = true};
    return &type;
}

const Type *type_ptrdiff_t(void) {
    static const Type type = {.kind = TYPE_LONG, .has_device_width = true};
    return &type;
}

Type *type_copy(Context *cx, const Type *type) {
    Type *copy = NEW(cx, Type);
    *copy = *type;
    return copy;
}

const Type *type_handle(Context *cx, const char *name) {
    return type_copy(cx, &(Type){.kind = TYPE_HANDLE, .alias = name});
}

const Type *type_vector(Context *cx, const Type *element, int width) {
    if (width == 1 || element->kind == TYPE_UNKNOWN)
        return element;
    for (int i = 0; type_is_arithmetic(element) && i < WIDTH_COUNT; i++)
        if (vectors[element->kind][i].length == width)
            return &vectors[element->kind][i];
    return type_copy(
        cx,
        &(Type){.kind = TYPE_VECTOR, .length = width, .element = type_unqualified(cx, element)});
}

const Type *type_pointer(Context *cx, const Type *element) {
    return type_copy(cx, &(Type){.kind = TYPE_POINTER, .element = element});
}

const Type *type_array(Context *cx, const Type *element, int64_t length) {
    return type_copy(cx, &(Type){.kind = TYPE_ARRAY,
                                 .space = element->space,
                                 .is_const = element->is_const,
                                 .is_volatile = element->is_volatile,
                                 .length = length,
                                 .element = element});
}

const Type *type_unqualified(Context *cx, const Type *type) {
    if (type->space == SPACE_PRIVATE && !type->is_const && !type->is_volatile && !type->is_restrict)
        return type;
    if (type->kind == TYPE_ARRAY)
        return type_array(cx, type_unqualified(cx, type->element), type->length);
    if (!type->alias && !type->is_enum) {
        if (type->has_device_width)
            return type->kind == TYPE_ULONG ? type_size_t() : type_ptrdiff_t();
        if (type->kind <= TYPE_VECTOR)
            return type_vector(cx, type_basic(type_lane(type)->kind), type_width(type));
    }
    Type *plain = type_copy(cx, type);
    plain->space = SPACE_PRIVATE;
    plain->is_const = plain->is_volatile = plain->is_restrict = false;
    return plain;
}

const Type *type_decayed(Context *cx, const Type *type) {
    return type->kind == TYPE_ARRAY ? type_pointer(cx, type->element) : type_unqualified(cx, type);
}

const Type *type_qualified(Context *cx, const Type *type, AddressSpace space, bool is_const) {
    if (type->space == space && type->is_const == is_const)
        return type;
    Type *qualified = type_copy(cx, type);
    qualified->space = space;
    qualified->is_const = is_const;
    if (type->kind == TYPE_ARRAY)
        qualified->element = type_qualified(cx, type->element, space, is_const);
    return qualified;
}

static bool have_same_qualifiers(const Type *left, const Type *right) {
    return left->space == right->space && left->is_const == right->is_const &&
           left->is_volatile == right->is_volatile;
}

static bool have_same_parameters(const Type *left, const Type *right) {
    for (int64_t i = 0; i < left->length; i++)
        if (!type_equal(left->parameters[i], right->parameters[i]))
            return false;
    return true;
}

bool type_equal(const Type *left, const Type *right) {
    if (left->kind != right->kind)
        return false;
    switch (left->kind) {
    case TYPE_UNKNOWN:
        return false;
    case TYPE_POINTER:
        return have_same_qualifiers(left->element, right->element) &&
               type_equal(left->element, right->element);
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        return left->length == right->length && type_equal(left->element, right->element);
    case TYPE_FUNCTION:
        return left->length == right->length && type_equal(left->element, right->element) &&
               have_same_parameters(left, right);
    case TYPE_STRUCT:
    case TYPE_UNION:
        return left->record == right->record;
    case TYPE_HANDLE:
        return strcmp(left->alias, right->alias) == 0;
    default:
        return left->has_device_width == right->has_device_width && left->is_enum == right->is_enum;
    }
}

static const Type *innermost_element(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

bool type_has_const_part(const Type *type) {
    type = innermost_element(type);
    return type->is_const || (type->record && type->record->has_const_part);
}

bool type_may_hold_pointer(const Type *type) {
    type = innermost_element(type);
    if (type->record)
        return type->record->may_hold_pointer || !type->record->is_complete;
    return type->kind == TYPE_POINTER || type->kind == TYPE_UNKNOWN;
}

static int64_t product_or_unknown(int64_t count, int64_t size) {
    int64_t product;
    return count < 0 || size < 0 || __builtin_mul_overflow(count, size, &product) ? -1 : product;
}

int64_t type_size(const Type *type) {
    switch (type->kind) {
    case TYPE_VECTOR:
        return product_or_unknown(type->length == 3 ? 4 : type->length, type_size(type->element));
    case TYPE_ARRAY:
        return product_or_unknown(type->length, type_size(type->element));
    case TYPE_STRUCT:
    case TYPE_UNION:
        return type->record->is_complete ? type->record->size : -1;
    default:
        if (type_bits(type) < 8 || type->has_device_width || type->is_enum)
            return -1;
        return type_bits(type) / 8;
    }
}

int64_t type_alignment(const Type *type) {
    if (type->is_realigned)
        return -1;
    if (type->kind == TYPE_ARRAY)
        return type_alignment(type->element);
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION)
        return type->record->is_complete ? type->record->alignment : -1;
    return type_size(type);
}

const Type *type_integer(int bits, bool is_signed) {
    if (bits <= 8)
        return type_basic(is_signed ? TYPE_CHAR : TYPE_UCHAR);
    if (bits <= 16)
        return type_basic(is_signed ? TYPE_SHORT : TYPE_USHORT);
    if (bits <= 32)
        return type_basic(is_signed ? TYPE_INT : TYPE_UINT);
    return type_basic(is_signed ? TYPE_LONG : TYPE_ULONG);
}

const Type *type_promoted(const Type *type) {
    return type_is_integer(type) && type->kind < TYPE_INT ? type_basic(TYPE_INT) : type;
}

// From int on, the kinds are listed by rank, each unsigned one after its signed twin.
const Type *type_common_scalar(const Type *left, const Type *right) {
    left = type_promoted(left);
    right = type_promoted(right);
    const Type *higher = right->kind > left->kind ? right : left;
    const Type *lower = higher == left ? right : left;
    // A true long keeps the result 64 bits wide on every device.
    if (higher->has_device_width && type_bits(lower) == 64 && !lower->has_device_width)
        return type_basic(higher->kind);
    return lower->is_enum && lower->kind == higher->kind ? lower : higher;
}

static bool widens_to(const Type *scalar, const Type *vector) {
    return type_is_integer(scalar) ||
           (type_is_floating(scalar) && type_is_floating(vector->element));
}

const Type *type_common(Context *cx, const Type *left, const Type *right) {
    if (type_is_arithmetic(left) && type_is_arithmetic(right))
        return type_unqualified(cx, type_common_scalar(left, right));
    if (left->kind == TYPE_UNKNOWN || right->kind == TYPE_UNKNOWN)
        return type_basic(TYPE_UNKNOWN);
    if (left->kind == TYPE_VECTOR && (type_equal(left, right) || widens_to(right, left)))
        return type_unqualified(cx, left);
    if (right->kind == TYPE_VECTOR && widens_to(left, right))
        return type_unqualified(cx, right);
    return NULL;
}

const Type *type_of_comparison(Context *cx, const Type *type) {
    if (type->kind == TYPE_VECTOR)
        return type_vector(cx, type_integer(type_bits(type->element), true), type_width(type));
    return type_basic(type->kind == TYPE_UNKNOWN ? TYPE_UNKNOWN : TYPE_INT);
}
