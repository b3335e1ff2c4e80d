// Which types and built-ins have a vector form, and how vectors are loaded, stored and taken apart.
#include "passes/rewrite/simd.h"

bool simd_has_vectors(const Type *type) {
    return type && type_is_arithmetic(type) && type->kind != TYPE_BOOL && type->kind != TYPE_HALF &&
           !type->is_enum && !type->has_device_width && !type->is_realigned;
}

bool simd_has_call(const PassRun *run, const Builtin *builtin) {
    if (!builtin || !(builtin->flags & BUILTIN_ELEMENTWISE) || (builtin->flags & BUILTIN_OUTPUT))
        return false;
    return (builtin->flags & BUILTIN_EXACT) || run->settings->assume_ulp ||
           run->cx->options->fast_relaxed_math;
}

Node *simd_lanes(Context *cx, Node *vector, int first, int count) {
    if (count == type_width(vector->type))
        return vector;
    return build_member(cx, vector, string_format(cx, "s%.*s", count, &"0123456789abcdef"[first]));
}

Node *simd_load(Context *cx, int width, Node *pointer) {
    return quote_expression(cx, string_format(cx, "vload%d(0, $1)", width), pointer);
}

Node *simd_store(Context *cx, Node *value, Node *pointer) {
    const char *pattern = string_format(cx, "vstore%d($1, 0, $2)", type_width(value->type));
    return quote_expression(cx, pattern, value, pointer);
}

Node *simd_cell(Context *cx, const Type *vector, const Type *element, Node *pointer) {
    const Type *cell = type_qualified(cx, vector, element->space, element->is_const);
    return quote_expression(cx, "*($1)$2", build_type(cx, type_pointer(cx, cell)), pointer);
}
