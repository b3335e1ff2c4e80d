// Templates and builders: what they make must print well and read back as the same tree.
#include "tests/unit/support.h"

#include <math.h>

#include "backend/print/printer.h"
#include "backend/print/reread.h"
#include "frontend/sema/sema.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"

static Node *function;

static void begin_with(const char *options) {
    function = translate_with(
        options, "typedef float real;\nstruct pair { int a, b; };\n"
                 "void f(int i, real r, float4 v, __global const float *p, struct pair s, bool b,\n"
                 "       __local int (*rows)[4], size_t n)\n{\n    return;\n}\n");
}

static Node *parameter(const char *name) {
    return build_reference(cx,
                           sema_lookup(cx, function->children[FUNCTION_BODY], name_of(cx, name)));
}

static Node *type_of(const char *name) {
    return build_type(cx, parameter(name)->type);
}

static Node *fresh_name(const char *name) {
    return build_name(cx, name_of(cx, name), NULL);
}

static void expect_statement(Node *statement, const char *expected) {
    const EditMark mark = edit_mark(cx);
    edit_insert_child(cx, function->children[FUNCTION_BODY], 0, statement);
    sema_function(cx, function);
    const Text text = print_unit(cx, &(PrintOptions){0});
    const char *body = strstr(text.bytes, "\n{\n    ") + strlen("\n{\n    ");
    ck_assert_str_eq(string_copy(cx, body, (size_t)(strstr(body, "\n    return") - body)),
                     expected);
    const char *fault = reread_check(cx, &text);
    ck_assert_msg(!fault, "%s: %s", expected, fault);
    edit_undo(cx, mark);
}

static void expect_expression(Node *expression, const char *expected, const char *type) {
    ck_assert_str_eq(type_spell(cx, expression->type, ""), type);
    expect_statement(quote_statement(cx, "$1;", expression), string_format(cx, "%s;", expected));
}

TEST(holes_keep_their_grouping) {
    begin_with("");
    Node *sum = quote_expression(cx, "$1 + 1", parameter("i"));
    expect_expression(quote_expression(cx, "$1 * $1", sum), "(i + 1) * (i + 1)", "int");
    expect_expression(quote_expression(cx, "fmin($1, $2)", parameter("v"), sum), "fmin(v, i + 1)",
                      "float4");
    expect_expression(quote_expression(cx, "($1)($2, 0, 0, 1).hi", type_of("v"), sum),
                      "((float4)(i + 1, 0, 0, 1)).hi", "float2");
    expect_expression(quote_expression(cx, "($1)$2", type_of("v"), sum), "(float4)(i + 1)",
                      "float4");
    expect_expression(quote_expression(cx, "($1)($2)", type_of("r"), sum), "(real)(i + 1)", "real");
}

TEST(a_type_hole_acts_as_a_typedef_name) {
    begin_with("");
    Node *t = fresh_name("t");
    expect_statement(quote_statement(cx, "const $1 $2 = $3;", type_of("p"), t, parameter("p")),
                     "__global const float *const t = p;");
    expect_statement(quote_statement(cx, "$1 $2[2], *u;", type_of("rows"), t),
                     "__local int (*t[2])[4], (**u)[4];");
    expect_statement(quote_statement(cx, "$1 $2;", type_of("s"), t), "struct pair t;");
    expect_expression(quote_expression(cx, "*(__global $1 *)$2", type_of("v"), parameter("p")),
                      "*(__global float4 *)p", "__global float4");
    Node *row = build_type(cx, parameter("rows")->type->element);
    expect_statement(quote_statement(cx, "__local $1 *$2;", row, t), "__local int (*t)[4];");
}

TEST(statements_and_hints) {
    begin_with("");
    Node *k = fresh_name("k");
    Node *body = quote_statement(cx, "$1 += $2;", parameter("r"), k);
    Node *loop = quote_statement(cx, "for ($1 $2 = 0; $2 < $3; $2++) $4", type_of("n"), k,
                                 build_int(cx, 4), body);
    expect_statement(quote_statement(cx, "_Pragma(\"unroll 2\") $1", loop),
                     "#pragma unroll 2\n    for (size_t k = 0; k < 4; k++)\n        r += k;");
}

static void expect_value(TypeKind kind, int64_t integer, double real, const char *expected) {
    const Value value = {type_basic(kind), integer, real};
    Node *built = build_value(cx, value);
    Value back;
    ck_assert(constant_evaluate(built, NULL, &back));
    ck_assert(back.integer == integer && back.real == real && signbit(back.real) == signbit(real));
    expect_expression(built, expected, type_spell(cx, value.type, ""));
}

TEST(values_have_exactly_their_type) {
    begin_with("");
    expect_value(TYPE_UCHAR, 200, 0, "(uchar)200");
    expect_value(TYPE_INT, INT32_MIN, 0, "-2147483647 - 1");
    expect_value(TYPE_UINT, UINT32_MAX, 0, "4294967295u");
    expect_value(TYPE_LONG, -3, 0, "-3L");
    expect_value(TYPE_LONG, INT64_MIN, 0, "-9223372036854775807L - 1");
    expect_value(TYPE_ULONG, -1, 0, "18446744073709551615UL");
    expect_value(TYPE_FLOAT, 0, -0.0, "-0.0f");
    expect_value(TYPE_FLOAT, 0, 0.1F, "0.1f");
    expect_value(TYPE_FLOAT, 0, 100, "100.0f");
    expect_value(TYPE_FLOAT, 0, 1e20F, "1e+20f");
    expect_value(TYPE_FLOAT, 0, -INFINITY, "-INFINITY");
    expect_value(TYPE_DOUBLE, 0, 0.1, "0.1");
}

TEST(conversions_take_the_form_that_fits) {
    begin_with("");
    const Type *int4 = type_from_builtin_name(cx, "int4");
    expect_expression(build_conversion(cx, int4, parameter("v")), "convert_int4(v)", "int4");
    expect_expression(build_conversion(cx, int4, parameter("r")), "(int4)(r)", "int4");
    expect_expression(build_conversion(cx, int4, parameter("b")), "(int4)((int)b)", "int4");
    expect_expression(build_conversion(cx, type_basic(TYPE_ULONG), parameter("n")), "(ulong)n",
                      "ulong");
    expect_expression(build_conversion(cx, type_basic(TYPE_FLOAT), parameter("r")), "r", "real");
}

TEST(a_private_pointer_says_so_where_pointers_are_generic) {
    begin_with("-cl-std=CL2.0");
    Node *address = build_unary(cx, OP_ADDRESS, parameter("i"));
    expect_statement(build_declaration(cx, address->type, name_of(cx, "t"), address),
                     "__private int *t = &i;");
}

SUITE("quote", holes_keep_their_grouping, a_type_hole_acts_as_a_typedef_name, statements_and_hints,
      values_have_exactly_their_type, conversions_take_the_form_that_fits,
      a_private_pointer_says_so_where_pointers_are_generic)
