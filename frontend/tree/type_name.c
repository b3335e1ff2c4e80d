// Types as text, and the names of the built-in scalars and vectors as types.
#include "frontend/tree/type.h"

#include "frontend/options.h"

static const char *const scalar_names[] = {
    [TYPE_UNKNOWN] = "<unknown>", [TYPE_VOID] = "void",     [TYPE_BOOL] = "bool",
    [TYPE_CHAR] = "char",         [TYPE_UCHAR] = "uchar",   [TYPE_SHORT] = "short",
    [TYPE_USHORT] = "ushort",     [TYPE_INT] = "int",       [TYPE_UINT] = "uint",
    [TYPE_LONG] = "long",         [TYPE_ULONG] = "ulong",   [TYPE_HALF] = "half",
    [TYPE_FLOAT] = "float",       [TYPE_DOUBLE] = "double",
};

const char *type_builtin_name(Context *cx, const Type *type) {
    const TypeKind lane = type_lane(type)->kind;
    const char *name = scalar_names[lane <= TYPE_DOUBLE ? lane : TYPE_UNKNOWN];
    return type->kind == TYPE_VECTOR ? string_format(cx, "%s%d", name, type_width(type)) : name;
}

// 0 for what is not the suffix of a vector's name.
static int width_of_suffix(const char *suffix) {
    if (!suffix[0])
        return 1;
    if (strcmp(suffix, "16") == 0)
        return 16;
    return !suffix[1] && strchr("2348", suffix[0]) ? suffix[0] - '0' : 0;
}

const Type *type_from_builtin_name(Context *cx, const char *name) {
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_DOUBLE; kind++) {
        if (name[0] != scalar_names[kind][0] || !string_starts_with(name, scalar_names[kind]))
            continue;
        const int width = width_of_suffix(name + strlen(scalar_names[kind]));
        if (width == 1 || (width && kind != TYPE_BOOL))
            return type_vector(cx, type_basic(kind), width);
    }
    return NULL;
}

static const char *const handle_names[] = {
    "image1d_t",
    "image1d_array_t",
    "image1d_buffer_t",
    "image2d_t",
    "image2d_array_t",
    "image2d_depth_t",
    "image2d_array_depth_t",
    "image2d_msaa_t",
    "image2d_array_msaa_t",
    "image2d_msaa_depth_t",
    "image2d_array_msaa_depth_t",
    "image3d_t",
    "sampler_t",
    "event_t",
    "clk_event_t",
    "queue_t",
    "ndrange_t",
    "reserve_id_t",
    "atomic_int",
    "atomic_uint",
    "atomic_long",
    "atomic_ulong",
    "atomic_half",
    "atomic_float",
    "atomic_double",
    "atomic_flag",
    "atomic_size_t",
    "atomic_ptrdiff_t",
    "atomic_intptr_t",
    "atomic_uintptr_t",
};

static void add_named(Context *cx, NamedTypes *types, const char *name, const Type *type) {
    VECTOR_PUSH(cx, types, (NamedType){name_of(cx, name), type});
}

NamedTypes type_predeclared(Context *cx) {
    static const int widths[] = {1, 2, 3, 4, 8, 16};
    static const char *const enum_names[] = {"cl_mem_fence_flags", "memory_order", "memory_scope",
                                             "kernel_enqueue_flags_t", "clk_profiling_info"};
    NamedTypes types = {0};
    for (TypeKind kind = TYPE_CHAR; kind <= TYPE_DOUBLE; kind++) {
        for (size_t i = 0; i < LENGTH_OF(widths); i++) {
            const Type *type = type_vector(cx, type_basic(kind), widths[i]);
            if (widths[i] > 1 || scalar_names[kind][0] == 'u')
                add_named(cx, &types, type_builtin_name(cx, type), type);
        }
    }
    add_named(cx, &types, "size_t", type_size_t());
    add_named(cx, &types, "uintptr_t", type_size_t());
    add_named(cx, &types, "ptrdiff_t", type_ptrdiff_t());
    add_named(cx, &types, "intptr_t", type_ptrdiff_t());
    for (size_t i = 0; i < LENGTH_OF(handle_names); i++)
        add_named(cx, &types, handle_names[i], type_handle(cx, handle_names[i]));
    for (size_t i = 0; i < LENGTH_OF(enum_names); i++)
        add_named(
            cx, &types, enum_names[i],
            type_copy(cx, &(Type){.kind = TYPE_UINT, .is_enum = true, .alias = enum_names[i]}));
    return types;
}

// What a pointer points to is generic by default from OpenCL C 2.0 on, and private before.
static const char *space_word(const Context *cx, AddressSpace space, bool is_pointed_to) {
    switch (space) {
    case SPACE_GLOBAL:
        return "__global";
    case SPACE_LOCAL:
        return "__local";
    case SPACE_CONSTANT:
        return "__constant";
    case SPACE_PRIVATE:
        return is_pointed_to && cx->options && cx->options->standard >= 200 ? "__private" : NULL;
    default:
        return NULL;
    }
}

Strings type_qualifier_words(Context *cx, const Type *type, bool is_pointed_to) {
    const char *const candidates[] = {
        space_word(cx, type->space, is_pointed_to),
        type->access == HANDLE_WRITE_ONLY ? "__write_only" : NULL,
        type->access == HANDLE_READ_WRITE ? "__read_write" : NULL,
        type->is_const ? "const" : NULL,
        type->is_volatile ? "volatile" : NULL,
        type->is_restrict ? "restrict" : NULL,
    };
    Strings words = {0};
    for (size_t i = 0; i < LENGTH_OF(candidates); i++)
        if (candidates[i])
            VECTOR_PUSH(cx, &words, candidates[i]);
    return words;
}

static const char *base_name(Context *cx, const Type *type) {
    if (type->alias)
        return type->alias;
    if (type->has_device_width)
        return type_is_signed(type) ? "ptrdiff_t" : "size_t";
    if (type->record)
        return string_format(cx, "%s %s", type->kind == TYPE_STRUCT ? "struct" : "union",
                             type->record->tag ? type->record->tag->text : "<anonymous>");
    return type_builtin_name(cx, type);
}

static const char *spell(Context *cx, const Type *type, const char *declared, bool is_pointed_to) {
    if (!type->alias && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)) {
        const char *inner = declared[0] == '*' ? string_format(cx, "(%s)", declared) : declared;
        const char *suffix = type->kind == TYPE_FUNCTION ? "()" : "[]";
        if (type->kind == TYPE_ARRAY && type->length >= 0)
            suffix = string_format(cx, "[%lld]", (long long)type->length);
        return spell(cx, type->element, string_format(cx, "%s%s", inner, suffix), is_pointed_to);
    }
    const bool is_pointer = !type->alias && type->kind == TYPE_POINTER;
    Strings words = type_qualifier_words(cx, type, is_pointed_to);
    if (!is_pointer)
        VECTOR_PUSH(cx, &words, base_name(cx, type));
    if (declared[0])
        VECTOR_PUSH(cx, &words, declared);
    const char *text = string_join(cx, &words, " ");
    return is_pointer ? spell(cx, type->element, string_format(cx, "*%s", text), true) : text;
}

const char *type_spell(Context *cx, const Type *type, const char *declared) {
    return spell(cx, type, declared, false);
}
