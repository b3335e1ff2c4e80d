// The table of built-in functions. signature.c explains the last column.
//
// A row may stand for many names. In its name, `#` is a vector's width, `@` a scalar or vector
// type,
// `~` any suffixes for saturation and rounding, and `*` anything. The first row that fits counts.
#include "frontend/sema/checker.h"

enum {
    FIXED = BUILTIN_PURE | BUILTIN_EXACT,
    ROUNDED = BUILTIN_PURE | BUILTIN_ELEMENTWISE,
    EXACT = ROUNDED | BUILTIN_EXACT,
};

static const Builtin builtins[] = {
    // Work-item functions
    {"get_global_id", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_local_id", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_group_id", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_global_size", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_local_size", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_num_groups", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_global_offset", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_enqueued_local_size", BUILTIN_WORK_ITEM, FIXED, "-:z(u)"},
    {"get_global_linear_id", BUILTIN_WORK_ITEM, FIXED, "-:z()"},
    {"get_local_linear_id", BUILTIN_WORK_ITEM, FIXED, "-:z()"},
    {"get_work_dim", BUILTIN_WORK_ITEM, FIXED, "-:u()"},
    // Integer and common functions
    {"min", BUILTIN_MATH, EXACT, "a:T(TS)"},
    {"max", BUILTIN_MATH, EXACT, "a:T(TS)"},
    {"clamp", BUILTIN_MATH, EXACT, "a:T(TSS)"},
    {"bitselect", BUILTIN_MATH, EXACT, "a:T(TTT)"},
    {"abs", BUILTIN_MATH, EXACT, "i:U(T)"},
    {"abs_diff", BUILTIN_MATH, EXACT, "i:U(TT)"},
    {"clz", BUILTIN_MATH, EXACT, "i:T(T)"},
    {"ctz", BUILTIN_MATH, EXACT, "i:T(T)"},
    {"popcount", BUILTIN_MATH, EXACT, "i:T(T)"},
    {"add_sat", BUILTIN_MATH, EXACT, "i:T(TT)"},
    {"sub_sat", BUILTIN_MATH, EXACT, "i:T(TT)"},
    {"hadd", BUILTIN_MATH, EXACT, "i:T(TT)"},
    {"rhadd", BUILTIN_MATH, EXACT, "i:T(TT)"},
    {"mul_hi", BUILTIN_MATH, EXACT, "i:T(TT)"},
    {"rotate", BUILTIN_MATH, EXACT, "i:T(TT)"},
    {"mad_hi", BUILTIN_MATH, EXACT, "i:T(TTT)"},
    {"mad_sat", BUILTIN_MATH, EXACT, "i:T(TTT)"},
    {"upsample", BUILTIN_MATH, EXACT, "n:D(TU)"},
    {"mul24", BUILTIN_MATH, EXACT, "w:T(TT)"},
    {"mad24", BUILTIN_MATH, EXACT, "w:T(TTT)"},
    {"sign", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"step", BUILTIN_MATH, EXACT, "f:T(ST)"},
    {"smoothstep", BUILTIN_MATH, ROUNDED, "f:T(SST)"},
    {"mix", BUILTIN_MATH, ROUNDED, "f:T(TTS)"},
    {"degrees", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"radians", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    // Math functions with no error, or correctly rounded
    {"ceil", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"floor", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"trunc", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"rint", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"round", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"fabs", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"logb", BUILTIN_MATH, EXACT, "f:T(T)"},
    {"fmin", BUILTIN_MATH, EXACT, "f:T(TS)"},
    {"fmax", BUILTIN_MATH, EXACT, "f:T(TS)"},
    {"copysign", BUILTIN_MATH, EXACT, "f:T(TT)"},
    {"fdim", BUILTIN_MATH, EXACT, "f:T(TT)"},
    {"fmod", BUILTIN_MATH, EXACT, "f:T(TT)"},
    {"remainder", BUILTIN_MATH, EXACT, "f:T(TT)"},
    {"nextafter", BUILTIN_MATH, EXACT, "f:T(TT)"},
    {"maxmag", BUILTIN_MATH, EXACT, "f:T(TT)"},
    {"minmag", BUILTIN_MATH, EXACT, "f:T(TT)"},
    {"fma", BUILTIN_MATH, EXACT, "f:T(TTT)"},
    {"ldexp", BUILTIN_MATH, EXACT, "f:T(TN)"},
    {"ilogb", BUILTIN_MATH, EXACT, "f:N(T)"},
    {"nan", BUILTIN_MATH, EXACT, "i:R(T)"},
    // Math functions with an error bound, or none
    {"sqrt", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"rsqrt", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"cbrt", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"exp", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"exp2", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"exp10", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"expm1", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"log", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"log2", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"log10", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"log1p", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"sin", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"cos", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"tan", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"sinh", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"cosh", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"tanh", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"sinpi", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"cospi", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"tanpi", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"asin", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"acos", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"atan", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"asinh", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"acosh", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"atanh", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"asinpi", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"acospi", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"atanpi", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"erf", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"erfc", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"lgamma", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"tgamma", BUILTIN_MATH, ROUNDED, "f:T(T)"},
    {"pow", BUILTIN_MATH, ROUNDED, "f:T(TT)"},
    {"powr", BUILTIN_MATH, ROUNDED, "f:T(TT)"},
    {"hypot", BUILTIN_MATH, ROUNDED, "f:T(TT)"},
    {"atan2", BUILTIN_MATH, ROUNDED, "f:T(TT)"},
    {"atan2pi", BUILTIN_MATH, ROUNDED, "f:T(TT)"},
    {"pown", BUILTIN_MATH, ROUNDED, "f:T(TN)"},
    {"rootn", BUILTIN_MATH, ROUNDED, "f:T(TN)"},
    {"mad", BUILTIN_MATH, ROUNDED, "f:T(TTT)"},
    {"native_sqrt", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_rsqrt", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_recip", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_exp", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_exp2", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_exp10", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_log", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_log2", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_log10", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_sin", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_cos", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_tan", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"native_divide", BUILTIN_MATH, ROUNDED, "F:T(TT)"},
    {"native_powr", BUILTIN_MATH, ROUNDED, "F:T(TT)"},
    {"half_sqrt", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_rsqrt", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_recip", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_exp", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_exp2", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_exp10", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_log", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_log2", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_log10", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_sin", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_cos", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_tan", BUILTIN_MATH, ROUNDED, "F:T(T)"},
    {"half_divide", BUILTIN_MATH, ROUNDED, "F:T(TT)"},
    {"half_powr", BUILTIN_MATH, ROUNDED, "F:T(TT)"},
    // Math functions with a second result
    {"fract", BUILTIN_MATH, BUILTIN_OUTPUT | BUILTIN_EXACT, "f:T(TP)"},
    {"modf", BUILTIN_MATH, BUILTIN_OUTPUT | BUILTIN_EXACT, "f:T(TP)"},
    {"frexp", BUILTIN_MATH, BUILTIN_OUTPUT | BUILTIN_EXACT, "f:T(T*)"},
    {"sincos", BUILTIN_MATH, BUILTIN_OUTPUT, "f:T(TP)"},
    {"lgamma_r", BUILTIN_MATH, BUILTIN_OUTPUT, "f:T(T*)"},
    {"remquo", BUILTIN_MATH, BUILTIN_OUTPUT, "f:T(TT*)"},
    // Geometric functions
    {"dot", BUILTIN_GEOMETRIC, BUILTIN_PURE, "f:L(TT)"},
    {"dot_acc_sat", BUILTIN_GEOMETRIC, FIXED, "-:B(**B)"},
    {"dot_4x8packed_uu_uint", BUILTIN_GEOMETRIC, FIXED, "-:u(uu)"},
    {"dot_4x8packed_*", BUILTIN_GEOMETRIC, FIXED, "-:i(uu)"},
    {"dot_acc_sat_4x8packed_uu_uint", BUILTIN_GEOMETRIC, FIXED, "-:u(uuu)"},
    {"dot_acc_sat_4x8packed_*", BUILTIN_GEOMETRIC, FIXED, "-:i(uui)"},
    {"distance", BUILTIN_GEOMETRIC, BUILTIN_PURE, "f:L(TT)"},
    {"length", BUILTIN_GEOMETRIC, BUILTIN_PURE, "f:L(T)"},
    {"normalize", BUILTIN_GEOMETRIC, BUILTIN_PURE, "f:T(T)"},
    {"cross", BUILTIN_GEOMETRIC, BUILTIN_PURE, "f:T(TT)"},
    {"fast_distance", BUILTIN_GEOMETRIC, BUILTIN_PURE, "F:L(TT)"},
    {"fast_length", BUILTIN_GEOMETRIC, BUILTIN_PURE, "F:L(T)"},
    {"fast_normalize", BUILTIN_GEOMETRIC, BUILTIN_PURE, "F:T(T)"},
    // Tests, selections and conversions
    {"isnan", BUILTIN_RELATIONAL, EXACT, "f:C(T)"},
    {"isinf", BUILTIN_RELATIONAL, EXACT, "f:C(T)"},
    {"isfinite", BUILTIN_RELATIONAL, EXACT, "f:C(T)"},
    {"isnormal", BUILTIN_RELATIONAL, EXACT, "f:C(T)"},
    {"signbit", BUILTIN_RELATIONAL, EXACT, "f:C(T)"},
    {"isequal", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"isnotequal", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"isless", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"islessequal", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"isgreater", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"isgreaterequal", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"islessgreater", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"isordered", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"isunordered", BUILTIN_RELATIONAL, EXACT, "f:C(TT)"},
    {"select", BUILTIN_SELECT, EXACT, "a:T(TTK)"},
    {"any", BUILTIN_SHUFFLE, FIXED, "-:i(*)"},
    {"all", BUILTIN_SHUFFLE, FIXED, "-:i(*)"},
    {"shuffle", BUILTIN_SHUFFLE, FIXED, "a:M(T*)"},
    {"shuffle2", BUILTIN_SHUFFLE, FIXED, "a:M(TT*)"},
    {"convert_@~", BUILTIN_CONVERT, EXACT, "-:A(*)"},
    {"as_@", BUILTIN_REINTERPRET, EXACT, "-:A(*)"},
    {"as_size_t", BUILTIN_REINTERPRET, FIXED, "-:A(*)"},
    {"as_uintptr_t", BUILTIN_REINTERPRET, FIXED, "-:A(*)"},
    {"as_ptrdiff_t", BUILTIN_REINTERPRET, FIXED, "-:A(*)"},
    {"as_intptr_t", BUILTIN_REINTERPRET, FIXED, "-:A(*)"},
    // Memory
    {"vload#", BUILTIN_LOAD, 0, "-:V(z*)"},
    {"vstore#", BUILTIN_STORE, 0, "-:v(Vz*)"},
    {"vload_half", BUILTIN_LOAD, 0, "-:H(z*)"},
    {"vload_half#", BUILTIN_LOAD, 0, "-:H(z*)"},
    {"vloada_half", BUILTIN_LOAD, 0, "-:H(z*)"},
    {"vloada_half#", BUILTIN_LOAD, 0, "-:H(z*)"},
    {"vstore_half~", BUILTIN_STORE, 0, "-:v(*z*)"},
    {"vstore_half#~", BUILTIN_STORE, 0, "-:v(*z*)"},
    {"vstorea_half~", BUILTIN_STORE, 0, "-:v(*z*)"},
    {"vstorea_half#~", BUILTIN_STORE, 0, "-:v(*z*)"},
    {"barrier", BUILTIN_BARRIER, 0, "-:v(*)"},
    {"work_group_barrier", BUILTIN_BARRIER, 0, "-:v(*.)"},
    {"mem_fence", BUILTIN_FENCE, 0, "-:v(*)"},
    {"read_mem_fence", BUILTIN_FENCE, 0, "-:v(*)"},
    {"write_mem_fence", BUILTIN_FENCE, 0, "-:v(*)"},
    {"atomic_work_item_fence", BUILTIN_FENCE, 0, "-:v(***)"},
    {"async_work_group_copy", BUILTIN_ASYNC_COPY, 0, "-:e(**z*)"},
    {"async_work_group_strided_copy", BUILTIN_ASYNC_COPY, 0, "-:e(**zz*)"},
    {"wait_group_events", BUILTIN_ASYNC_COPY, 0, "-:v(i*)"},
    // Atomics
    {"atomic_add", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_sub", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_xchg", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_min", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_max", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_and", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_or", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_xor", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atomic_inc", BUILTIN_ATOMIC, 0, "-:E(*)"},
    {"atomic_dec", BUILTIN_ATOMIC, 0, "-:E(*)"},
    {"atomic_cmpxchg", BUILTIN_ATOMIC, 0, "-:E(*EE)"},
    {"atom_add", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_sub", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_xchg", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_min", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_max", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_and", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_or", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_xor", BUILTIN_ATOMIC, 0, "-:E(*E)"},
    {"atom_inc", BUILTIN_ATOMIC, 0, "-:E(*)"},
    {"atom_dec", BUILTIN_ATOMIC, 0, "-:E(*)"},
    {"atom_cmpxchg", BUILTIN_ATOMIC, 0, "-:E(*EE)"},
    {"atomic_fetch_*", BUILTIN_ATOMIC, 0, "-:E(*E.)"},
    {"atomic_exchange*", BUILTIN_ATOMIC, 0, "-:E(*E.)"},
    {"atomic_load*", BUILTIN_ATOMIC, 0, "-:E(*.)"},
    {"atomic_store*", BUILTIN_ATOMIC, 0, "-:v(*E.)"},
    {"atomic_init", BUILTIN_ATOMIC, 0, "-:v(*E.)"},
    {"atomic_compare_exchange_*", BUILTIN_ATOMIC, 0, "-:b(**E.)"},
    {"atomic_flag_test_and_set*", BUILTIN_ATOMIC, 0, "-:b(*.)"},
    {"atomic_flag_clear*", BUILTIN_ATOMIC, 0, "-:v(*.)"},
    // Images
    {"read_imagef", BUILTIN_IMAGE_READ, 0, "-:X(**.)"},
    {"read_imageh", BUILTIN_IMAGE_READ, 0, "-:X(**.)"},
    {"read_imagei", BUILTIN_IMAGE_READ, 0, "-:X(**.)"},
    {"read_imageui", BUILTIN_IMAGE_READ, 0, "-:X(**.)"},
    {"write_imagef", BUILTIN_IMAGE_WRITE, 0, "-:v(**X.)"},
    {"write_imageh", BUILTIN_IMAGE_WRITE, 0, "-:v(**X.)"},
    {"write_imagei", BUILTIN_IMAGE_WRITE, 0, "-:v(**X.)"},
    {"write_imageui", BUILTIN_IMAGE_WRITE, 0, "-:v(**X.)"},
    {"get_image_width", BUILTIN_IMAGE_QUERY, FIXED, "-:i(*)"},
    {"get_image_height", BUILTIN_IMAGE_QUERY, FIXED, "-:i(*)"},
    {"get_image_depth", BUILTIN_IMAGE_QUERY, FIXED, "-:i(*)"},
    {"get_image_channel_data_type", BUILTIN_IMAGE_QUERY, FIXED, "-:i(*)"},
    {"get_image_channel_order", BUILTIN_IMAGE_QUERY, FIXED, "-:i(*)"},
    {"get_image_num_samples", BUILTIN_IMAGE_QUERY, FIXED, "-:i(*)"},
    {"get_image_num_mip_levels", BUILTIN_IMAGE_QUERY, FIXED, "-:i(*)"},
    {"get_image_dim", BUILTIN_IMAGE_QUERY, FIXED, "-:Z(*)"},
    {"get_image_array_size", BUILTIN_IMAGE_QUERY, FIXED, "-:z(*)"},
    // Work-groups and sub-groups
    {"work_group_all", BUILTIN_COLLECTIVE, 0, "-:i(i)"},
    {"work_group_any", BUILTIN_COLLECTIVE, 0, "-:i(i)"},
    {"sub_group_all", BUILTIN_COLLECTIVE, 0, "-:i(i)"},
    {"sub_group_any", BUILTIN_COLLECTIVE, 0, "-:i(i)"},
    {"work_group_reduce_logical_*", BUILTIN_COLLECTIVE, 0, "-:i(i)"},
    {"work_group_scan_inclusive_logical_*", BUILTIN_COLLECTIVE, 0, "-:i(i)"},
    {"work_group_scan_exclusive_logical_*", BUILTIN_COLLECTIVE, 0, "-:i(i)"},
    {"work_group_reduce_*", BUILTIN_COLLECTIVE, 0, "g:T(T.)"},
    {"work_group_scan_*", BUILTIN_COLLECTIVE, 0, "g:T(T.)"},
    {"work_group_broadcast", BUILTIN_COLLECTIVE, 0, "g:T(T.)"},
    {"sub_group_reduce_*", BUILTIN_COLLECTIVE, 0, "g:T(T.)"},
    {"sub_group_scan_*", BUILTIN_COLLECTIVE, 0, "g:T(T.)"},
    {"sub_group_broadcast", BUILTIN_COLLECTIVE, 0, "g:T(T.)"},
    {"sub_group_shuffle*", BUILTIN_COLLECTIVE, 0, "g:T(T.)"},
    {"sub_group_barrier", BUILTIN_COLLECTIVE, 0, "-:v(*.)"},
    {"get_sub_group_size", BUILTIN_COLLECTIVE, 0, "-:u()"},
    {"get_max_sub_group_size", BUILTIN_COLLECTIVE, 0, "-:u()"},
    {"get_num_sub_groups", BUILTIN_COLLECTIVE, 0, "-:u()"},
    {"get_enqueued_num_sub_groups", BUILTIN_COLLECTIVE, 0, "-:u()"},
    {"get_sub_group_id", BUILTIN_COLLECTIVE, 0, "-:u()"},
    {"get_sub_group_local_id", BUILTIN_COLLECTIVE, 0, "-:u()"},
    {"work_group_*", BUILTIN_COLLECTIVE, 0, "-:?(.)"},
    {"sub_group_*", BUILTIN_COLLECTIVE, 0, "-:?(.)"},
    {"get_sub_group_*", BUILTIN_COLLECTIVE, 0, "-:?(.)"},
    {"intel_sub_group_*", BUILTIN_COLLECTIVE, 0, "-:?(.)"},
    // The rest
    {"printf", BUILTIN_OTHER, 0, "-:i(*.)"},
    {"prefetch", BUILTIN_OTHER, 0, "-:v(*z)"},
    {"read_pipe", BUILTIN_OTHER, 0, "-:i(.)"},
    {"write_pipe", BUILTIN_OTHER, 0, "-:i(.)"},
    {"enqueue_kernel", BUILTIN_OTHER, 0, "-:i(.)"},
    {"enqueue_marker", BUILTIN_OTHER, 0, "-:i(.)"},
    {"to_global", BUILTIN_OTHER, 0, "-:?(.)"},
    {"to_local", BUILTIN_OTHER, 0, "-:?(.)"},
    {"to_private", BUILTIN_OTHER, 0, "-:?(.)"},
    {"get_fence", BUILTIN_OTHER, 0, "-:?(.)"},
    {"reserve_read_pipe", BUILTIN_OTHER, 0, "-:?(.)"},
    {"reserve_write_pipe", BUILTIN_OTHER, 0, "-:?(.)"},
    {"commit_read_pipe", BUILTIN_OTHER, 0, "-:?(.)"},
    {"commit_write_pipe", BUILTIN_OTHER, 0, "-:?(.)"},
    {"is_valid_reserve_id", BUILTIN_OTHER, 0, "-:?(.)"},
    {"get_pipe_*", BUILTIN_OTHER, 0, "-:?(.)"},
    {"get_kernel_*", BUILTIN_OTHER, 0, "-:?(.)"},
    {"get_default_queue", BUILTIN_OTHER, 0, "-:?(.)"},
    {"ndrange_1D", BUILTIN_OTHER, 0, "-:?(.)"},
    {"ndrange_2D", BUILTIN_OTHER, 0, "-:?(.)"},
    {"ndrange_3D", BUILTIN_OTHER, 0, "-:?(.)"},
    {"retain_event", BUILTIN_OTHER, 0, "-:?(.)"},
    {"release_event", BUILTIN_OTHER, 0, "-:?(.)"},
    {"create_user_event", BUILTIN_OTHER, 0, "-:?(.)"},
    {"is_valid_event", BUILTIN_OTHER, 0, "-:?(.)"},
    {"set_user_event_status", BUILTIN_OTHER, 0, "-:?(.)"},
    {"capture_event_profiling_info", BUILTIN_OTHER, 0, "-:?(.)"},
    {"ATOMIC_VAR_INIT", BUILTIN_OTHER, 0, "-:?(.)"},
};

// These return what follows the part that they match, or NULL.
static const char *skip_one_of(const char *text, const char *const *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (string_starts_with(text, parts[i]))
            return text + strlen(parts[i]);
    return NULL;
}

static const char *skip_part(Context *cx, char part, const char *text) {
    static const char *const widths[] = {"2", "3", "4", "8", "16"};
    static const char *const saturations[] = {"_sat", ""};
    static const char *const roundings[] = {"_rte", "_rtz", "_rtp", "_rtn", ""};
    switch (part) {
    case '#':
        return skip_one_of(text, widths, LENGTH_OF(widths));
    case '@': {
        const size_t length = strcspn(text, "_");
        return type_from_builtin_name(cx, string_copy(cx, text, length)) ? text + length : NULL;
    }
    case '~':
        text = skip_one_of(text, saturations, LENGTH_OF(saturations));
        return skip_one_of(text, roundings, LENGTH_OF(roundings));
    case '*':
        return text + strlen(text);
    default:
        return *text == part ? text + 1 : NULL;
    }
}

const Builtin *builtin_find(Context *cx, const char *name) {
    for (size_t i = 0; i < LENGTH_OF(builtins); i++) {
        const char *rest = name;
        for (const char *part = builtins[i].name; rest && *part; part++)
            rest = skip_part(cx, *part, rest);
        if (rest && !*rest)
            return &builtins[i];
    }
    return NULL;
}

const char *builtin_suggestion(Context *cx, const char *name) {
    Strings names = {0};
    for (size_t i = 0; i < LENGTH_OF(builtins); i++)
        if (!strpbrk(builtins[i].name, "#@~*"))
            VECTOR_PUSH(cx, &names, builtins[i].name);
    return string_suggestion(cx, name, &names);
}

bool builtin_is_vendor_name(const char *name) {
    static const char *const prefixes[] = {"__", "amd_", "arm_", "img_", "intel_", "qcom_"};
    return skip_one_of(name, prefixes, LENGTH_OF(prefixes)) != NULL;
}
