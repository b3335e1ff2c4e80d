// Types and constants, checked against clang's. Each test has clopt type thousands of expressions,
// and writes what it concludes as static assertions, one a line, for clang to judge.
#include "tests/unit/support.h"

#include <stdio.h>
#include <unistd.h>

#include "frontend/sema/constant.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"

typedef struct Claim {
    const char *line;
    bool is_refused; // by clopt
} Claim;

typedef VECTOR(Claim) Claims;

typedef struct Attempt {
    const char *pattern;
    Nodes operands;
    Node *expression;
} Attempt;

static const char *const type_names[] = {
    "bool", "char",  "uchar",  "short", "ushort", "int",   "uint",   "long", "ulong",
    "half", "float", "double", "char4", "int4",   "uint4", "float4", "int2", "double2",
};

static Strings words_of(const char *text) {
    return options_split(cx, text);
}

static void attempt_quote(Context *context, void *data) {
    Attempt *attempt = data;
    attempt->expression = quote(context, QUOTE_EXPRESSION, attempt->pattern,
                                attempt->operands.items, attempt->operands.count);
}

// NULL if clopt refuses it.
static Node *try_quote(const char *pattern, Nodes operands) {
    Attempt attempt = {pattern, operands, NULL};
    return context_try(cx, attempt_quote, &attempt) ? attempt.expression : NULL;
}

// To clang, `$1` is a name like any other.
static void claim_type(Claims *claims, const char *pattern, const char *const *types,
                       size_t count) {
    Nodes operands = {0};
    Text line = {0};
    text_put(cx, &line, "{ ");
    for (size_t i = 0; i < count; i++) {
        VECTOR_PUSH(cx, &operands,
                    build_name(cx, name_of(cx, "x"), type_from_builtin_name(cx, types[i])));
        text_printf(cx, &line, "%s $%zu; ", types[i], i + 1);
    }
    const Node *expression = try_quote(pattern, operands);
    if (expression && expression->type->kind == TYPE_UNKNOWN)
        return;
    if (expression)
        text_printf(cx, &line,
                    "_Static_assert(__builtin_types_compatible_p(__typeof__(%s), %s), \"\"); }",
                    pattern, type_spell(cx, expression->type, ""));
    else
        text_printf(cx, &line, "(void)(%s); }", pattern);
    VECTOR_PUSH(cx, claims, (Claim){line.bytes, !expression});
}

// Marks the lines that clang refuses, and fails on an assertion that it finds false.
static void run_clang(Claims *claims, bool *refused) {
    char path[] = "/tmp/clopt-agreement-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    ck_assert_ptr_nonnull(file);
    fputs("_Pragma(\"OPENCL EXTENSION cl_khr_fp16 : enable\") void f(void) {", file);
    FOR_EACH (claim, claims)
        fprintf(file, "%s\n", claim->line);
    fputs("}\n", file);
    fclose(file);
    FILE *report =
        popen(string_format(cx,
                            "clang -x cl -target spir64 -fsyntax-only -w -ferror-limit=0 "
                            "-fno-caret-diagnostics -fshow-overloads=best %s 2>&1",
                            path),
              "r");
    ck_assert_ptr_nonnull(report);
    Text wrong = {0};
    for (char message[4096]; fgets(message, sizeof message, report);) {
        const size_t line = string_starts_with(message, path) && strstr(message, " error: ")
                                ? strtoul(message + strlen(path) + 1, NULL, 10)
                                : 0;
        if (line == 0 || line > claims->count)
            continue;
        refused[line - 1] = true;
        if (strstr(message, "assert") && strstr(message, "failed") && wrong.length < 3000)
            text_printf(cx, &wrong, "\n%s", claims->items[line - 1].line);
    }
    pclose(report);
    unlink(path);
    ck_assert_msg(wrong.length == 0, "clang finds these false:%s", text_string(&wrong));
}

// clopt may take more than clang does, but never less.
static void judge(Claims *claims, size_t least_confirmed) {
    // A last line that clang must refuse shows that it ran to the end.
    VECTOR_PUSH(cx, claims, (Claim){"undeclared = 0;", true});
    bool *refused = NEW_ARRAY(cx, bool, claims->count);
    run_clang(claims, refused);
    Text wrong = {0};
    size_t confirmed = 0;
    for (size_t i = 0; i < claims->count; i++) {
        confirmed += !refused[i];
        if (claims->items[i].is_refused && !refused[i] && wrong.length < 3000)
            text_printf(cx, &wrong, "\n%s", claims->items[i].line);
    }
    ck_assert_msg(wrong.length == 0, "clang accepts these:%s", text_string(&wrong));
    ck_assert_uint_ge(confirmed, least_confirmed);
}

static void claim_for_each_type(Claims *claims, const char *pattern) {
    for (size_t i = 0; i < LENGTH_OF(type_names); i++)
        claim_type(claims, pattern, &type_names[i], 1);
}

static void claim_for_each_pair(Claims *claims, const char *pattern) {
    for (size_t i = 0; i < LENGTH_OF(type_names); i++)
        for (size_t j = 0; j < LENGTH_OF(type_names); j++)
            claim_type(claims, pattern, (const char *[]){type_names[i], type_names[j]}, 2);
}

TEST(operators_have_clangs_types) {
    translate("");
    Claims claims = {0};
    const Strings unary = words_of("-$1 +$1 ~$1 !$1 $1++ --$1 $1.x $1.lo $1.s01 $1.wzyx $1.odd "
                                   "$1.xyz $1.S3 $1.xg $1[1] vec_step($1) (float4)$1 (long)$1");
    FOR_EACH (pattern, &unary)
        claim_for_each_type(&claims, *pattern);
    const Strings binary = words_of("$1+$2 $1/$2 $1%$2 $1<<$2 $1&$2 $1<$2 $1==$2 $1&&$2 $1=$2 "
                                    "$1+=$2 $1>>=$2 ($1,$2) 1?$1:$2 $1?$2:$2 $1?$2:1 (int4)1?$1:$2 "
                                    "(char4)1?$1:$2 (int4)($1,$2)");
    FOR_EACH (pattern, &binary)
        claim_for_each_pair(&claims, *pattern);
    judge(&claims, 2500);
}

TEST(builtins_have_clangs_types) {
    translate("");
    Claims claims = {0};
    const Strings unary = words_of(
        "abs($1) clz($1) sqrt($1) native_sin($1) ilogb($1) isnan($1) length($1) any($1) nan($1) "
        "convert_uchar_sat($1) convert_float4_rtz($1) as_uint($1) as_char4($1) fract($1,&$1) "
        "vload4(0,&$1) vload_half2(0,(half*)0) get_local_id($1) shuffle($1,(uint2)0) "
        "normalize($1) mad24($1,$1,1) fast_length($1)");
    FOR_EACH (pattern, &unary)
        claim_for_each_type(&claims, *pattern);
    const Strings binary = words_of("min($1,$2) fmax($1,$2) pow($1,$2) ldexp($1,$2) step($1,$2) "
                                    "mul24($1,$2) abs_diff($1,$2) upsample($1,$2) isless($1,$2) "
                                    "dot($1,$2) clamp($1,$2,$2) mix($1,$1,$2) select($1,$1,$2) "
                                    "select($1,$2,1) rotate($1,$2) native_divide($1,$2)");
    FOR_EACH (pattern, &binary)
        claim_for_each_pair(&claims, *pattern);
    judge(&claims, 1000);
}

static void claim_value(Claims *claims, const char *text) {
    const Node *expression = try_quote(text, (Nodes){0});
    Value value;
    if (!expression || !constant_evaluate(expression, NULL, &value))
        return;
    const char *type = type_spell(cx, value.type, "");
    const char *expected =
        type_is_floating(value.type)
            ? string_format(cx, "%a", value.real)
            : string_format(cx, "(%s)%lluUL", type, (unsigned long long)value.integer);
    const char *line = string_format(
        cx, "_Static_assert(__builtin_types_compatible_p(__typeof__(%s), %s) && (%s) == %s, \"\");",
        text, type, text, expected);
    VECTOR_PUSH(cx, claims, (Claim){line, false});
}

TEST(constants_have_clangs_values) {
    translate("");
    Claims claims = {0};
    const Strings operands = words_of(
        "0 3 (-7) 33 INT_MAX INT_MIN 0x80000000 4294967295 5u UINT_MAX (-9L) LONG_MIN ULONG_MAX "
        "017 0b101 (char)200 (uchar)200 (short)-3 (bool)5 sizeof(float3) 0.1f (-2.5f) 1e10f 0.5 "
        "0x1.8p1f 16777217 FLT_EPSILON M_PI_F");
    const Strings operators = words_of("+ - * / % << >> < >= == & ^ | && ||");
    const Strings prefixes =
        words_of("+ - ~ ! (char) (ushort) (int) (uint) (ulong) (float) (bool)");
    FOR_EACH (left, &operands) {
        FOR_EACH (prefix, &prefixes)
            claim_value(&claims, string_format(cx, "%s %s", *prefix, *left));
        FOR_EACH (right, &operands) {
            claim_value(&claims, string_format(cx, "1 ? %s : %s", *left, *right));
            FOR_EACH (op, &operators)
                claim_value(&claims, string_format(cx, "%s %s %s", *left, *op, *right));
        }
    }
    judge(&claims, 6500);
}

SUITE("agreement", operators_have_clangs_types, builtins_have_clangs_types,
      constants_have_clangs_values)
