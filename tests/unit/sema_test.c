// Binding and typing: what symbols record, what constants decline, and checking a function again.
#include "tests/unit/support.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "frontend/sema/sema.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"

static Symbol *variable(const Node *root, const char *name) {
    FOR_EACH_NODE (node, root)
        if ((node->kind == NODE_VARIABLE || node->kind == NODE_PARAMETER) &&
            name_is(node->name, name))
            return node->symbol;
    ck_abort_msg("no %s", name);
    return NULL;
}

// A typed expression over the names at file scope.
static Node *expression(const char *text) {
    return quote(cx, QUOTE_EXPRESSION, text, NULL, 0);
}

static void expect_type(const char *text, const char *type) {
    ck_assert_str_eq(type_spell(cx, expression(text)->type, ""), type);
}

static void expect_integer(const char *text, int64_t expected) {
    int64_t value;
    ck_assert_msg(constant_integer(expression(text), &value), "%s is no constant", text);
    ck_assert_int_eq(value, expected);
}

static void check_again(Context *context, void *function) {
    sema_function(context, function);
}

TEST(symbols_know_their_uses) {
    const Node *f = translate("struct s { int m[2]; };"
                              "void f(int *p, int read, float4 lane) {"
                              "  int cell[2], decays[2][2], taken; struct s part;"
                              "  cell[read] = read; p[0] = sizeof cell; lane.x++;"
                              "  p = decays[1]; *&taken = 0; part.m[0] = 1; }");
    ck_assert_uint_eq(variable(f, "read")->uses.count, 2);
    const struct {
        const char *name;
        bool is_changed, is_escaped;
    } rows[] = {{"p", true, false},    {"read", false, false},  {"lane", true, false},
                {"cell", true, false}, {"decays", false, true}, {"taken", false, true},
                {"part", true, false}};
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        const Symbol *symbol = variable(f, rows[i].name);
        ck_assert_msg(symbol->is_changed == rows[i].is_changed &&
                          symbol->is_escaped == rows[i].is_escaped,
                      "%s", rows[i].name);
    }
}

TEST(parts_share_the_space_of_the_whole) {
    translate("struct s { float4 v[2]; union { int i; }; };"
              "__global const struct s *__constant p = 0; __constant int table[2][3] = {0};");
    expect_type("p->v[1].xy", "__global const float2");
    expect_type("&p[1].i", "__global const int *");
    expect_type("table[1]", "__constant int [3]");
    expect_type("1 ? table[1] : 0", "__constant int *");
    expect_type("p - p", "ptrdiff_t");
    expect_type("get_global_id(0) + 1u", "size_t");
    expect_type("get_global_id(0) + 1UL", "ulong");
    expect_type("min(get_global_id(0), get_global_id(1))", "size_t");
}

TEST(an_array_parameter_keeps_the_qualifiers_in_its_brackets) {
    const Node *f = translate("void f(__global int a[restrict const][2], int b[2]) {}");
    const Type *a = nth_node(f, NODE_PARAMETER, 0)->type, *b = nth_node(f, NODE_PARAMETER, 1)->type;
    ck_assert(a->is_restrict && a->is_const && !a->element->is_const);
    ck_assert(!b->is_restrict && !b->is_const);
}

TEST(foreign_types_are_not_taken_for_plain_ones) {
    translate("enum fixed : uchar { FIXED }; __constant _BitInt(7) narrow = 1;"
              "typedef float five __attribute__((ext_vector_type(5))); __constant five odd = 1;"
              "typedef size_t sizes __attribute__((ext_vector_type(2))); __constant sizes both = 1;"
              "int __attribute__((vector_size(8))) pair(void); __constant _Complex float z = 1;"
              "__global int *__constant p = 0; __global void *__constant any = 0;");
    const char *const unknown[] = {"FIXED",      "narrow",    "odd",
                                   "both",       "pair()",    "z",
                                   "1i",         "L\"a\"[0]", "(int __attribute__((mode(QI))))1",
                                   "1 ? p : any"};
    for (size_t i = 0; i < LENGTH_OF(unknown); i++)
        ck_assert_msg(expression(unknown[i])->type->kind == TYPE_UNKNOWN, "%s", unknown[i]);
    ck_assert_int_eq(expression("*(__attribute__((address_space(1))) int *)0")->type->space,
                     SPACE_GENERIC);
    expect_type("1 ? p : NULL", "__global int *");
    expect_type("1 ? (void *)0 : p", "__global int *");
}

TEST(what_the_host_supplies_stays_unknown) {
    const Node *f = translate("void f(float *p) { float a[N] = {1, 2}; p[N] = fmin(*p, N * step);"
                              "  switch (1) { case N:; } }");
    ck_assert_uint_eq(cx->diagnostics.count, 2);
    ck_assert_int_eq(variable(f, "a")->type->length, -1);
    ck_assert_int_eq(nth_node(f, NODE_CALL, 0)->type->kind, TYPE_UNKNOWN);
    ck_assert_int_eq(nth_node(f, NODE_INDEX, 0)->type->kind, TYPE_FLOAT);
}

TEST(sizes_are_right_or_unknown) {
    translate("struct plain { char c; float3 v; short s[3]; }; union either { char c[5]; int i; };"
              "struct __attribute__((packed)) before { char c; int i; };"
              "struct after { char c; int i; } __attribute__((packed));"
              "struct member { char c; int i __attribute__((aligned(16))); };"
              "typedef int wide __attribute__((aligned(16))); struct named { char c; wide i; };"
              "struct pointer { int *p; }; enum e { A = 3, B, C = B * 2 };"
              "__constant int counted[] = {1, [5] = 2, 3}, elided[][2] = {1, 2, 3, 4};"
              "__constant char text[] = \"a\\n\" \"\\x41\";");
    expect_integer("sizeof(struct plain)", 48);
    expect_integer("_Alignof(struct plain)", 16);
    expect_integer("sizeof(union either)", 8);
    expect_integer("sizeof counted", 28);
    expect_integer("sizeof text", 4);
    expect_integer("C + (int)vec_step(int3) + '\\377'", 11);
    const char *const unknown[] = {"struct before", "struct after",   "struct member",
                                   "struct named",  "struct pointer", "enum e",
                                   "size_t",        "elided"};
    int64_t size;
    for (size_t i = 0; i < LENGTH_OF(unknown); i++)
        ck_assert_msg(
            !constant_integer(expression(string_format(cx, "sizeof(%s)", unknown[i])), &size), "%s",
            unknown[i]);
}

TEST(pragma_pack_hides_sizes) {
    translate("#pragma pack(1)\nstruct s { char c; int i; };");
    int64_t size;
    ck_assert(!constant_integer(expression("sizeof(struct s)"), &size));
}

TEST(constants_decline_where_devices_differ) {
    translate("__constant int self = self + 1; __constant volatile int shaky = 1;"
              "__constant uchar wrapped = 300;");
    expect_integer("wrapped", 44);
    expect_integer("1 << 33", 2);
    expect_integer("0 && 1 / 0", 0);
    const char *const declined[] = {"1 / 0",
                                    "INT_MAX + 1",
                                    "INT_MIN / -1",
                                    "-INT_MIN",
                                    "1.0f / 3",
                                    "FLT_MIN / 2",
                                    "FLT_MAX * 2",
                                    "NAN",
                                    "(int)3e9f",
                                    "(uint)-1.0f",
                                    "sizeof(int) - 5",
                                    "(ptrdiff_t)-1 < 1u",
                                    "-1L < sizeof(int)",
                                    "sizeof(int) - 8L",
                                    "(size_t)1 << 40",
                                    "1LL",
                                    "'ab'",
                                    "CLK_LOCAL_MEM_FENCE",
                                    "0.1f * 3.0f + 1.0f",
                                    "0.1 < 0.10000000001",
                                    "self",
                                    "shaky"};
    Value value;
    for (size_t i = 0; i < LENGTH_OF(declined); i++)
        ck_assert_msg(!constant_evaluate(expression(declined[i]), NULL, &value), "%s", declined[i]);
}

TEST(calls_convert_their_arguments) {
    const Node *f =
        translate("void g(uchar c); float __attribute__((overloadable)) h(float x) {"
                  "  return x; } int __attribute__((overloadable)) h(int x) { return x; }"
                  "void f(float4 v) { fmin(v, 2); pow(v, 2); g(1); h(1.0f); h(1); }");
    const char *const expected[] = {"float", "float4", "uchar"};
    for (uint32_t i = 0; i < LENGTH_OF(expected); i++)
        ck_assert_str_eq(
            type_spell(cx, call_parameter_type(cx, nth_node(f, NODE_CALL, i), i < 2), ""),
            expected[i]);
    ck_assert_int_eq(nth_node(f, NODE_CALL, 3)->type->kind, TYPE_FLOAT);
    ck_assert_int_eq(nth_node(f, NODE_CALL, 4)->type->kind, TYPE_INT);
    ck_assert_ptr_null(call_definition(nth_node(f, NODE_CALL, 4)));
}

TEST(a_function_sees_only_what_precedes_it) {
    Node *later = translate("int early(int a) { return a; } int min(int a, int b) { return a; }"
                            "int later(int a) { return a; }");
    Node *functions[] = {cx->unit->children[0], later};
    for (size_t i = 0; i < LENGTH_OF(functions); i++) {
        Node *use = nth_node(functions[i], NODE_NAME, 0);
        edit_replace(cx, use, quote_expression(cx, "min($1, 1)", use));
        ck_assert(context_try(cx, check_again, functions[i]) == (i == 0));
    }
    ck_assert_str_eq(last_message(), "'min' is not the built-in here");
}

TEST(a_function_lists_what_it_declares) {
    Node *f = translate("void f(int a) { typedef int b; struct s { int x; } c; int d(int y);"
                        "{ enum { e }; } }");
    for (int check = 0; check < 2; check++) {
        Text names = {0};
        FOR_EACH (local, &f->symbol->locals)
            text_put(cx, &names, (*local)->symbol->name->text);
        ck_assert_str_eq(names.bytes, "abcyde");
        sema_function(cx, f);
    }
}

TEST(a_failed_check_leaves_no_scope_open) {
    Node *f = translate("__constant int x = 1; int f(void) { { float x = 0; x++; } return x; }");
    const EditMark mark = edit_mark(cx);
    edit_replace(cx, nth_node(f, NODE_NAME, 0), build_name(cx, name_of(cx, "y"), NULL));
    ck_assert(!context_try(cx, check_again, f));
    edit_undo(cx, mark);
    const Symbol *inner = variable(f, "x");
    sema_function(cx, f);
    ck_assert_ptr_eq(variable(f, "x"), inner);
    ck_assert(nth_node(f, NODE_NAME, 1)->symbol->is_file_scope);
    ck_assert_ptr_eq(sema_lookup(cx, nth_node(f, NODE_POSTFIX, 0), inner->name), inner);
}

TEST(added_functions_come_and_go) {
    Node *user = translate("int g(int a) { return a; } int user(void) { return g(1); }");
    const EditMark mark = edit_mark(cx);
    Name *name = name_of(cx, "copy");
    Node *copy = node_clone(cx, cx->unit->children[0]);
    edit_rename(cx, copy, name);
    sema_function(cx, edit_insert_child(cx, cx->unit, 1, copy));
    ck_assert_ptr_ne(variable(copy, "a"), variable(cx->unit->children[0], "a"));
    edit_rename(cx, nth_node(user, NODE_NAME, 0), name);
    sema_function(cx, user);
    ck_assert_ptr_eq(call_definition(nth_node(user, NODE_CALL, 0)), copy);
    edit_undo(cx, mark);
    sema_function(cx, user);
    ck_assert_ptr_eq(call_definition(nth_node(user, NODE_CALL, 0)), cx->unit->children[0]);
    ck_assert_ptr_null(sema_lookup(cx, user, name));
}

TEST(a_type_name_must_still_mean_its_type) {
    Node *f = translate("typedef float real; void f(real r) { typedef int real; }");
    edit_insert_child(cx, f->children[FUNCTION_BODY], 1,
                      build_declaration(cx, variable(f, "r")->type, name_of(cx, "t"), NULL));
    ck_assert(!context_try(cx, check_again, f));
    ck_assert_str_eq(last_message(), "'real' is another type here");
}

TEST(a_lookup_sees_declarations_that_are_not_checked_yet) {
    Node *f = translate("void f(int a) { { struct { int a; } s; return; } }");
    Node *place = nth_node(f, NODE_RETURN, 0);
    const Symbol *parameter = variable(f, "a");
    ck_assert_ptr_eq(sema_lookup(cx, place, parameter->name), parameter);
    edit_insert_before(cx, place, quote_statement(cx, "float a;"));
    ck_assert_ptr_ne(sema_lookup(cx, place, parameter->name), parameter);
}

SUITE("sema", symbols_know_their_uses, parts_share_the_space_of_the_whole,
      an_array_parameter_keeps_the_qualifiers_in_its_brackets,
      foreign_types_are_not_taken_for_plain_ones, what_the_host_supplies_stays_unknown,
      sizes_are_right_or_unknown, pragma_pack_hides_sizes, constants_decline_where_devices_differ,
      calls_convert_their_arguments, a_function_sees_only_what_precedes_it,
      a_function_lists_what_it_declares, a_failed_check_leaves_no_scope_open,
      added_functions_come_and_go, a_type_name_must_still_mean_its_type,
      a_lookup_sees_declarations_that_are_not_checked_yet)
