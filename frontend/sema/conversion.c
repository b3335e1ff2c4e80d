// Which conversions are allowed, by assignment and by a cast. What a compiler only warns about,
// such as a pointer that becomes an integer, is let through.
#include "frontend/sema/checker.h"

#include "frontend/options.h"

#include "frontend/syntax/parse.h"

static bool points_alike(const Type *to, const Type *from) {
    const bool may_be_null = from->kind == TYPE_VOID && from->space == SPACE_PRIVATE;
    return to->space == from->space || to->space == SPACE_GENERIC || from->space == SPACE_GENERIC ||
           to->kind == TYPE_UNKNOWN || from->kind == TYPE_UNKNOWN || may_be_null;
}

static bool converts(const Type *from, const Type *to) {
    if (from->kind == TYPE_UNKNOWN || to->kind == TYPE_UNKNOWN || from->kind == TYPE_HANDLE ||
        to->kind == TYPE_HANDLE)
        return true;
    const bool is_address = from->kind == TYPE_POINTER || from->kind == TYPE_ARRAY;
    if (to->kind == TYPE_POINTER)
        return is_address ? points_alike(to->element, from->element) : type_is_integer(from);
    if (is_address)
        return type_is_integer(to);
    return type_is_arithmetic(from) ? type_is_arithmetic(type_lane(to)) : type_equal(from, to);
}

static _Noreturn void fail_conversion(Sema *s, const Node *value, const Type *to) {
    const Type *from = type_decayed(s->cx, value->type);
    to = type_unqualified(s->cx, to);
    const bool has_function = from->kind == TYPE_VECTOR && type_width(from) == type_width(to);
    if (options_standard(s->cx->options) < 200 && from->kind == TYPE_POINTER &&
        to->kind == TYPE_POINTER && to->element->space == SPACE_PRIVATE &&
        (from->element->space == SPACE_GLOBAL || from->element->space == SPACE_LOCAL))
        sema_fail(s, value,
                  "'%s' does not convert to '%s'; a pointer without an address space is generic "
                  "only under -cl-std=CL2.0 or CL3.0",
                  sema_spell(s, from), sema_spell(s, to));
    sema_fail(s, value, "'%s' does not convert to '%s'%s%s", sema_spell(s, from), sema_spell(s, to),
              has_function ? " without convert_" : "",
              has_function ? type_builtin_name(s->cx, to) : "");
}

void check_conversion(Sema *s, const Node *value, const Type *to) {
    if (!converts(value->type, to))
        fail_conversion(s, value, to);
}

const Type *check_cast(Sema *s, Node *cast) {
    const Type *to = check_type_name(s, cast->children[CAST_TYPE]);
    if (to->kind == TYPE_VECTOR && s->walk == WALK_UNIT) {
        parse_vector_literal(s->cx, cast);
        if (cast->kind != NODE_CAST)
            return check_expression(s, cast);
    }
    Node *operand = cast->children[CAST_OPERAND];
    if (to->kind == TYPE_UNKNOWN && parse_may_be_vector_literal(cast))
        sema_freeze(s);
    const Type *from = check_value(s, operand);
    const bool keeps_bits =
        from->kind == TYPE_VECTOR && type_is_integer(to) && type_size(from) * 8 == type_bits(to);
    if (to->kind != TYPE_VOID && to->kind != TYPE_UNION && !keeps_bits)
        check_conversion(s, operand, to);
    return type_unqualified(s->cx, to);
}

const Type *check_vector(Sema *s, Node *vector) {
    const Type *type = check_type_name(s, vector->children[CAST_TYPE]);
    bool is_known = type->kind != TYPE_UNKNOWN;
    int64_t lanes = 0;
    for (uint32_t i = 1; i < vector->count; i++) {
        const Type *element = check_value(s, vector->children[i]);
        is_known &= element->kind != TYPE_UNKNOWN;
        lanes += type_width(element);
        check_conversion(s, vector->children[i],
                         type_vector(s->cx, type_lane(type), type_width(element)));
    }
    if (is_known && lanes != 1 && lanes != type_width(type))
        sema_fail(s, vector, "'%s' takes %d values, not %lld", sema_spell(s, type),
                  type_width(type), (long long)lanes);
    return type_unqualified(s->cx, type);
}
