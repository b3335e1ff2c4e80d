// The macros that exist before any file is read: the language's, those of a device that has every
// extension that clang knows, what a real device has said of itself, and those of the options.
#include <string.h>

#include "frontend/preprocess/predefined.h"
#include "frontend/preprocess/state.h"

typedef struct Predefinition {
    Origin origin;
    int since, until;        // the standards that have it
    const char *definitions; // each as after -D, and ended by `;`
} Predefinition;

enum { LATEST = 310 };

#define KERNEL_EXEC_BODY                                                                           \
    "(X, typen)=__kernel __attribute__((work_group_size_hint(X, 1, 1))) "                          \
    "__attribute__((vec_type_hint(typen)));"

static const Predefinition predefinitions[] = {
    {ORIGIN_LANGUAGE, 100, LATEST,
     "CL_VERSION_1_0=100;"
     "__kernel_exec" KERNEL_EXEC_BODY "kernel_exec" KERNEL_EXEC_BODY},
    {ORIGIN_DEVICE, 100, 100, "CL_VERSION_1_1=110;"},
    {ORIGIN_LANGUAGE, 110, LATEST, "CL_VERSION_1_1=110;"},
    {ORIGIN_DEVICE, 100, 110, "CL_VERSION_1_2=120;"},
    {ORIGIN_LANGUAGE, 120, LATEST, "CL_VERSION_1_2=120;"},
    {ORIGIN_DEVICE, 100, 120, "CL_VERSION_2_0=200;"},
    {ORIGIN_LANGUAGE, 200, LATEST, "CL_VERSION_2_0=200;"},
    {ORIGIN_DEVICE, 100, 200, "CL_VERSION_3_0=300;"},
    {ORIGIN_LANGUAGE, 300, LATEST, "CL_VERSION_3_0=300;"},
    {ORIGIN_LANGUAGE, 310, LATEST, "CL_VERSION_3_1=310;"},
    {ORIGIN_VERSION, 100, 120, "__OPENCL_VERSION__=120;"},
    {ORIGIN_VERSION, 200, 200, "__OPENCL_VERSION__=200;"},
    {ORIGIN_VERSION, 300, 300, "__OPENCL_VERSION__=300;"},
    {ORIGIN_VERSION, 310, 310, "__OPENCL_VERSION__=310;"},
    {ORIGIN_POSITION, 100, LATEST,
     "__DATE__=\"Jan  1 1970\";__TIME__=\"00:00:00\";"
     "__TIMESTAMP__=\"Thu Jan  1 00:00:00 1970\";"},
    {ORIGIN_DEVICE, 100, LATEST,
     "__STDC__;__STDC_VERSION__=199901L;__GNUC__=4;__clang__;__clang_major__=14;"
     "__VERSION__=\"clopt\";"
     "__ORDER_LITTLE_ENDIAN__=1234;__ORDER_BIG_ENDIAN__=4321;__BYTE_ORDER__=1234;__CHAR_BIT__=8;"
     "__SIZEOF_SHORT__=2;__SIZEOF_INT__=4;__SIZEOF_LONG__=8;__INT_MAX__=2147483647;"
     "__SIZE_TYPE__=size_t;__PTRDIFF_TYPE__=ptrdiff_t;"
     "__INTPTR_TYPE__=intptr_t;__UINTPTR_TYPE__=uintptr_t;"
     "__INT8_TYPE__=char;__UINT8_TYPE__=unsigned char;"
     "__INT16_TYPE__=short;__UINT16_TYPE__=unsigned short;"
     "__INT32_TYPE__=int;__UINT32_TYPE__=unsigned int;"
     "__INT64_TYPE__=long;__UINT64_TYPE__=unsigned long;"},
    {ORIGIN_DEVICE, 100, LATEST,
     "__CLOPT__;__ENDIAN_LITTLE__;__IMAGE_SUPPORT__;__opencl_c_int64;cl_khr_fp16;cl_khr_fp64;"
     "cl_khr_3d_image_writes;cl_khr_byte_addressable_store;"
     "cl_khr_global_int32_base_atomics;cl_khr_global_int32_extended_atomics;"
     "cl_khr_local_int32_base_atomics;cl_khr_local_int32_extended_atomics;"
     "cl_khr_int64_base_atomics;cl_khr_int64_extended_atomics;"
     "cl_amd_media_ops;cl_amd_media_ops2;cl_clang_storage_class_specifiers;"},
    {ORIGIN_DEVICE, 120, LATEST,
     "cl_khr_depth_images;cl_khr_gl_msaa_sharing;cles_khr_int64;"
     "cl_intel_subgroups;cl_intel_subgroups_short;"
     "cl_arm_integer_dot_product_int8;cl_arm_integer_dot_product_accumulate_int8;"},
    {ORIGIN_DEVICE, 200, LATEST,
     "cl_khr_subgroups;cl_khr_mipmap_image;cl_khr_mipmap_image_writes;cl_khr_srgb_image_writes;"
     "__opencl_c_atomic_order_acq_rel;__opencl_c_atomic_order_seq_cst;__opencl_c_device_enqueue;"
     "__opencl_c_generic_address_space;__opencl_c_images;__opencl_c_pipes;"
     "__opencl_c_program_scope_global_variables;__opencl_c_read_write_images;"},
    {ORIGIN_DEVICE, 200, 200,
     "__opencl_c_atomic_scope_all_devices;__opencl_c_atomic_scope_device;"
     "__opencl_c_work_group_collective_functions;"},
    {ORIGIN_DEVICE, 300, LATEST,
     "__opencl_c_3d_image_writes;__opencl_c_fp64;__opencl_c_subgroups;"},
};

// Each with its answer, for as long as no device has given one.
static const char queries[] =
    "__has_attribute(name)=1;__has_builtin(name)=0;__has_extension(name)=0;__has_feature(name)=0;"
    "__has_c_attribute(name)=0;__has_declspec_attribute(name)=0;__has_warning(name)=0;"
    "__is_identifier(name)=1;__is_target_arch(name)=0;__is_target_vendor(name)=0;"
    "__is_target_os(name)=0;__is_target_environment(name)=0;";

// How the names begin that some devices define and the table does not.
static const char *const device_prefixes[] = {
    "cl_",    "cles_", "__opencl_c_", "FP_FAST_FMA", "__EMBEDDED_PROFILE__", "__NV_",
    "__SPIR", "__AMD", "__GPU__",     "__CPU__",     "CL_VERSION_",
};

Origin environment_origin(const Preprocessor *pp, const Name *name) {
    const PredefinedConstant *constant = predefined_constant(name->text, pp->standard);
    if (constant && constant->flags & PREDEFINED_OPTIONAL)
        return ORIGIN_DEVICE;
    if (constant)
        return constant->flags & PREDEFINED_OWN_VALUE ? ORIGIN_VERSION : ORIGIN_LANGUAGE;
    if (name_is(name, "__cplusplus") || name_is(name, "true") || name_is(name, "false"))
        return ORIGIN_LANGUAGE;
    if (map_has(&pp->confirmed, name))
        return ORIGIN_DEVICE;
    for (size_t i = 0; i < LENGTH_OF(device_prefixes); i++)
        if (string_starts_with(name->text, device_prefixes[i]))
            return ORIGIN_DEVICE;
    return ORIGIN_NOBODY;
}

static void read_text(Preprocessor *pp, const char *path, const char *text, Origin origin) {
    file_open(pp, source_add(pp->cx, path, text, strlen(text)), NULL, origin);
    preprocessor_read(pp);
}

// Appends the directive for NAME or NAME=VALUE.
static void put_definition(Context *cx, Text *text, const char *option, size_t length) {
    const char *equals = memchr(option, '=', length);
    size_t name_length = equals ? (size_t)(equals - option) : length;
    text_put(cx, text, "#define ");
    text_append(cx, text, option, name_length);
    text_put(cx, text, equals ? " " : " 1");
    if (equals)
        text_append(cx, text, equals + 1, length - name_length - 1);
}

static void predefine(Preprocessor *pp, const char *definitions, Origin origin) {
    Text text = {0};
    for (const char *end; (end = strchr(definitions, ';')); definitions = end + 1) {
        put_definition(pp->cx, &text, definitions, (size_t)(end - definitions));
        text_put(pp->cx, &text, "\n");
    }
    read_text(pp, "<built-in>", text_string(&text), origin);
}

static void define_computed(Preprocessor *pp, const char *spelling, MacroKind kind, Origin origin) {
    Name *name = name_of(pp->cx, spelling);
    name->macro = NEW(pp->cx, Macro);
    *name->macro = (Macro){.name = name, .kind = kind, .origin = origin};
    name->was_macro = true;
}

static void define_queries(Preprocessor *pp) {
    predefine(pp, queries, ORIGIN_DEVICE);
    for (const char *row = queries; *row; row = strchr(row, ';') + 1)
        name_intern(pp->cx, row, strcspn(row, "("))->macro->kind = MACRO_QUERY;
}

static bool holds_only_numbers(const Tokens *value) {
    FOR_EACH (token, value)
        if (token->kind != TOKEN_NUMBER && token->kind != TOKEN_PUNCTUATOR &&
            token->kind != TOKEN_END)
            return false;
    return true;
}

// Only a number is taken over. Drivers rename built-ins by macro, and spell constants in their own
// ways, so other names count as defined and keep the meaning that clopt knows.
static void apply_device_macro(Preprocessor *pp, const DeviceMacro *known) {
    Context *cx = pp->cx;
    Name *name = name_of(cx, known->name);
    if (!known->value) {
        if (macro_origin(pp, name) != ORIGIN_NOBODY || macro_is_reserved(name))
            read_text(pp, "<device>",
                      string_format(cx, "#undef %.*s", (int)strcspn(name->text, "("), name->text),
                      ORIGIN_PROBED);
        return;
    }
    const Tokens value = scan_string(cx, known->value);
    Macro *stand_in = NEW(cx, Macro);
    *stand_in = (Macro){.name = name,
                        .kind = MACRO_QUERY,
                        .origin = ORIGIN_PROBED,
                        .length = 1,
                        .body = value.items};
    if (strchr(name->text, '('))
        name->macro = stand_in;
    else if (holds_only_numbers(&value) && !macro_constant(pp, name))
        read_text(pp, "<device>", string_format(cx, "#define %s %s", name->text, known->value),
                  ORIGIN_PROBED);
    else
        map_put(cx, &pp->confirmed, name, stand_in);
}

static void apply_option(Preprocessor *pp, const MacroOption *option) {
    Text text = {0};
    size_t length = strcspn(option->text, "\r\n");
    if (option->undefine)
        text_printf(pp->cx, &text, "#undef %.*s", (int)length, option->text);
    else
        put_definition(pp->cx, &text, option->text, length);
    read_text(pp, "<command line>", text_string(&text), ORIGIN_OPTION);
}

void environment_define(Preprocessor *pp) {
    const BuildOptions *options = pp->cx->options;
    define_computed(pp, "__LINE__", MACRO_LINE, ORIGIN_POSITION);
    define_computed(pp, "__FILE__", MACRO_FILE, ORIGIN_POSITION);
    define_computed(pp, "__COUNTER__", MACRO_COUNTER, ORIGIN_POSITION);
    define_computed(pp, "__has_include", MACRO_HAS_INCLUDE, ORIGIN_LANGUAGE);
    define_computed(pp, "__has_include_next", MACRO_HAS_INCLUDE, ORIGIN_LANGUAGE);
    for (size_t i = 0; i < LENGTH_OF(predefinitions); i++)
        if (predefinitions[i].since <= pp->standard && pp->standard <= predefinitions[i].until)
            predefine(pp, predefinitions[i].definitions, predefinitions[i].origin);

    predefine(pp, string_format(pp->cx, "__OPENCL_C_VERSION__=%d;", pp->standard),
              options->standard ? ORIGIN_FLAG : ORIGIN_DEFAULT_STANDARD);
    predefine(pp, string_format(pp->cx, "__FINITE_MATH_ONLY__=%d;", options->finite_math),
              ORIGIN_DEVICE);
    if (options->fast_relaxed_math)
        predefine(pp, "__FAST_RELAXED_MATH__;", ORIGIN_FLAG);
    define_queries(pp);
    FOR_EACH (known, &options->device_macros)
        apply_device_macro(pp, known);
    FOR_EACH (option, &options->macros)
        apply_option(pp, option);
}
