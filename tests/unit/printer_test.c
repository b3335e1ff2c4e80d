// The printer on hand-made edits: what text stays, what moves, and what it adds.
#include "backend/print/pretty.h"
#include "backend/print/printer.h"
#include "backend/print/reread.h"
#include "passes/framework/pass.h"
#include "tests/unit/support.h"

static const char *printed(void) {
    const Text text = print_unit(cx, &(PrintOptions){.edit_arguments = true});
    const char *flaw = reread_check(cx, &text);
    ck_assert_msg(!flaw, "%s in:\n%s", flaw, text_string(&text));
    return text_string(&text);
}

static void replace_names(Node *root, const char *name, const char *replacement) {
    const Nodes names = node_collect(cx, root, NODE_NAME);
    FOR_EACH (each, &names)
        if (name_is((*each)->name, name))
            edit_replace(cx, *each, quote_expression(cx, replacement));
}

static Node *statement_of(const Node *function, uint32_t index) {
    return function->children[FUNCTION_BODY]->children[index];
}

TEST(keeps_the_text_around_a_change) {
    Node *f = translate("#define N 4\nint f(int x,int y){ /* a */ return x  *N+ y ; } // end");
    replace_names(f, "y", "7");
    ck_assert_str_eq(printed(),
                     "#define N 4\nint f(int x,int y){ /* a */ return x  *N+ 7 ; } // end");
}

TEST(adds_parentheses_and_keeps_tokens_apart) {
    Node *f = translate("int f(int x, int y) { return x*y-y+(y<<x)+-y; }");
    replace_names(f, "x", "1 | 2");
    replace_names(f, "y", "-2");
    ck_assert_str_eq(printed(),
                     "int f(int x, int y) { return (1 | 2)*-2- -2+(-2<<(1 | 2))+- -2; }");
}

TEST(keeps_a_macro_that_is_no_subtree) {
    Node *f = translate("#define N 8+8\nint f(int x) { return N*x; }");
    replace_names(f, "x", "2");
    ck_assert_str_eq(printed(), "#define N 8+8\nint f(int x) { return N*2; }");
}

#define MACROS "#define K 3\n#define SQ(v) ((v) * (v))\n#define AT(v) (v + j)\n"

TEST(edits_a_macro_argument) {
    Node *f = translate(MACROS "int f(int j) { return SQ( SQ(j+K) /* c */ ); }");
    replace_names(f, "j", "5");
    ck_assert_str_eq(printed(), MACROS "int f(int j) { return SQ( SQ(5+K) /* c */ ); }");
}

TEST(writes_out_a_macro_whose_uses_of_an_argument_differ) {
    Node *f = translate(MACROS "int f(int j) { return SQ(j + K); }");
    edit_replace(cx, nth_node(f, NODE_NAME, 0), build_int(cx, 5));
    ck_assert_str_eq(printed(), MACROS "int f(int j) { return ((5 + K) * (j + K)); }");
}

TEST(writes_out_a_macro_whose_body_changed) {
    Node *f = translate(MACROS "int f(int j) { return AT(K) + K; }");
    replace_names(f, "j", "5");
    ck_assert_str_eq(printed(), MACROS "int f(int j) { return (K + 5) + K; }");
}

TEST(moves_comments_with_their_statements) {
    Node *f = translate("void f(int x)\n{\n\t// test\n\tif (x) {\n\t\t// inner\n\t\tx = 1 "
                        "+\n\t\t\t2; // tail\n\t}\n\n\tx++;\n}\n");
    edit_splice(cx, statement_of(f, 0), statement_of(f, 0)->children[IF_THEN]);
    ck_assert_str_eq(
        printed(),
        "void f(int x)\n{\n\t// test\n\t// inner\n\tx = 1 +\n\t\t2; // tail\n\n\tx++;\n}\n");
}

TEST(keeps_the_comments_of_replaced_text) {
    Node *f =
        translate(MACROS "void f(int x) {\n    if (x) { // usual\n        // first\n"
                         "        x = 2 /* rows */ * x;\n        x = AT(1 /* one */);\n"
                         "    } // done\n    else { // dead\n#undef K\n        x = 0; // dead\n"
                         "    }\n    x++;\n}\n");
    edit_replace(cx, nth_node(f, NODE_BINARY, 0), build_int(cx, 8));
    replace_names(f, "j", "x");
    edit_splice(cx, statement_of(f, 0), statement_of(f, 0)->children[IF_THEN]);
    ck_assert_str_eq(printed(),
                     MACROS "void f(int x) {\n    // usual\n    // first\n    /* rows */\n"
                            "    x = 8;\n    /* one */\n    x = (1 + x); // done\n"
                            "#undef K\n    x++;\n}\n");
}

TEST(takes_no_comment_from_a_branch_that_is_gone) {
    Node *f = translate("void f(int x) {\n    while (x)\n        if (1) x++; // yes\n"
                        "        else x--; // no\n}\n");
    Node *branch = nth_node(f, NODE_IF, 0);
    edit_replace(cx, branch, branch->children[IF_THEN]);
    ck_assert_str_eq(printed(), "void f(int x) {\n    while (x)\n        x++; // yes\n}\n");
}

TEST(indents_by_the_loop_and_not_by_its_pragma) {
    const char *loop = "#pragma nounroll\n        while (x)\n            x--;\n";
    Node *f = translate(
        string_format(cx, "void f(int x) {\n    if (x)\n%s    if (x) {\n%s    }\n}\n", loop, loop));
    Node *first = nth_node(f, NODE_WHILE, 0);
    edit_replace(cx, first, loop_body(first));
    edit_splice(cx, statement_of(f, 1), statement_of(f, 1)->children[IF_THEN]);
    ck_assert_str_eq(printed(), "void f(int x) {\n    if (x)\n        x--;\n"
                                "    #pragma nounroll\n    while (x)\n        x--;\n}\n");
}

TEST(spaces_a_sum_evenly) {
    Node *f = translate("int f(int x, int y) { return x-1+y*x; }");
    replace_names(f, "x", "x + y");
    ck_assert_str_eq(printed(), "int f(int x, int y) { return x + y - 1 + y*(x + y); }");
}

TEST(follows_line_ends_indent_and_braces) {
    Node *f = translate("void f(int x)\r\n{\r\n  if(x)\r\n  {\r\n    x = 1;\r\n  }\r\n}\r\n");
    edit_insert_after(cx, statement_of(f, 0), quote_statement(cx, "if (x) { x--; } else { x++; }"));
    ck_assert_str_eq(
        printed(),
        "void f(int x)\r\n{\r\n  if(x)\r\n  {\r\n    x = 1;\r\n  }\r\n"
        "  if(x)\r\n  {\r\n    x--;\r\n  }\r\n  else\r\n  {\r\n    x++;\r\n  }\r\n}\r\n");
}

TEST(braces_an_if_that_would_take_the_else) {
    Node *f =
        translate("void f(int x) {\n    if (x)\n        x = 1;\n    else\n        x = 2;\n}\n");
    edit_replace(cx, statement_of(f, 0)->children[IF_THEN],
                 quote_statement(cx, "if (x > 1) x = 3;"));
    ck_assert_str_eq(printed(),
                     "void f(int x) {\n    if (x) {\n        if (x > 1)\n            x = 3;\n"
                     "    } else\n        x = 2;\n}\n");
}

TEST(drops_a_conditional_that_lost_a_part) {
    Node *f = translate("void f(int x) {\n#if 1\n    if (x) {\n#else\n    if (!x) {\n#endif\n      "
                        "  x = 1;\n    }\n"
                        "#if 0\n    kept\n#endif\n    x++;\n}\n");
    edit_remove(cx, statement_of(f, 0));
    ck_assert_str_eq(printed(), "void f(int x) {\n#if 0\n    kept\n#endif\n    x++;\n}\n");
}

TEST(drops_a_conditional_that_would_straddle_a_block) {
    Node *f = translate("void f(int x) {\n#if 1\n    x++;\n    x--;\n#else\n    x = 0;\n#endif\n"
                        "    x *= 2;\n}\n");
    Node *last = statement_of(f, 2);
    edit_replace(cx, statement_of(f, 1),
                 quote_statement(cx, "if (x) { $1 $2 }", statement_of(f, 1), last));
    edit_remove(cx, last);
    ck_assert_str_eq(
        printed(),
        "void f(int x) {\n    x++;\n    if (x) {\n        x--;\n        x *= 2;\n    }\n}\n");
}

TEST(wraps_long_new_lines) {
    Node *f = translate("int f(int a_rather_long_parameter_name) {\n    return 0;\n}\n");
    edit_replace(
        cx, nth_node(f, NODE_NUMBER, 0),
        quote_expression(cx, "$1 * 2 + $1 * 3 + $1 * 4",
                         build_name(cx, name_of(cx, "a_rather_long_parameter_name"), NULL)));
    ck_assert_str_eq(
        printed(),
        "int f(int a_rather_long_parameter_name) {\n"
        "    return a_rather_long_parameter_name * 2 + a_rather_long_parameter_name * 3 +\n"
        "            a_rather_long_parameter_name * 4;\n}\n");
}

TEST(wraps_at_the_loosest_operator_and_below_the_bracket) {
    Node *f = translate("int f(int *the_first_matrix, int *the_second_matrix, int k) {\n"
                        "    return max(the_first_matrix[k] * the_second_matrix[k], 0);\n}\n");
    replace_names(f, "k", "100000 * 200000 + 300000 * 400000");
    ck_assert_ptr_nonnull(
        strstr(printed(), "    return max(the_first_matrix[100000 * 200000 + 300000 * 400000] *\n"
                          "               the_second_matrix[100000 * 200000 + 300000 * 400000],\n"
                          "               0);\n"));
}

TEST(the_check_sees_a_name_that_became_a_macro) {
    Node *f = translate("#define y 2\nint f(int x) { return x; }");
    replace_names(f, "x", "y");
    const Text text = print_unit(cx, &(PrintOptions){.edit_arguments = false});
    ck_assert_ptr_nonnull(reread_check(cx, &text));
}

TEST(undoing_restores_the_text) {
    const char *text = "void f(int x) {\n    if (x) x = 1; // one\n    int a, b;\n}\n";
    Node *f = translate(text);
    const EditMark mark = edit_mark(cx);
    edit_insert_before(cx, statement_of(f, 0)->children[IF_THEN], quote_statement(cx, "x++;"));
    edit_remove(cx, nth_node(f, NODE_VARIABLE, 0));
    edit_rename(cx, f, name_of(cx, "g"));
    ck_assert_str_eq(printed(), "void g(int x) {\n    if (x) {\n        x++;\n        x = 1; // "
                                "one\n    }\n    int b;\n}\n");
    edit_undo(cx, mark);
    ck_assert(!edit_changed_since(cx, mark));
    ck_assert_str_eq(printed(), text);
}

// Marking every node fresh makes the printer spell all of them.
TEST(spells_every_kind_of_node) {
    Node *f =
        translate("void f(__global const int *restrict p, int (*q)[3]) {"
                  "struct __attribute__((packed)) S { int a, b[2]; } s = {.a = 1, .b = {[1] = 2}};"
                  "enum E { A, B = 3 }; typeof(s) t = (struct S){1}; int *const r = &t.a, u = "
                  "sizeof(int) + sizeof u;"
                  "float4 v = (float4)(1.0f, 'a', (float2)(2)).wzyx; _Static_assert(B, \"b\");"
                  "switch (p[0]) { case 1: case 2 ... 3: u = u ?: -~*r; break; default: goto end; }"
                  "_Pragma(\"unroll 2\") for (;;) { do continue; while (u--, !u); }"
                  "while (({ u; })) if (u) u <<= 1; else if ((&s)->a) return; else ; end: ; }");
    FOR_EACH_NODE (node, f->children[FUNCTION_BODY])
        node->flags |= NODE_FRESH;
    edit_set_child(cx, f, FUNCTION_BODY, f->children[FUNCTION_BODY]);
    ck_assert_ptr_nonnull(strstr(
        printed(), "    #pragma unroll 2\n    for (;;) {\n        do\n            continue;\n"));
}

TEST(shows_the_comment_of_a_pass_once) {
    const char *source = "void f(int x) {\n    x++;\n    if (x) x--;\n}\n";
    Node *f = translate(source);
    const EditMark mark = edit_mark(cx);
    Node *added = edit_comment(cx, quote_statement(cx, "x = 1;"), "Start over.");
    edit_insert_after(cx, statement_of(f, 0), added);
    edit_insert_after(cx, added, added);
    edit_replace(cx, added, quote_statement(cx, "x = 2;"));
    edit_comment(cx, statement_of(f, 3)->children[IF_THEN], "Count down.");
    ck_assert_str_eq(printed(),
                     "void f(int x) {\n    x++;\n\n    // Start over.\n    x = 2;\n"
                     "    x = 1;\n    if (x)\n        // Count down.\n        x--;\n}\n");
    edit_undo(cx, mark);
    ck_assert_str_eq(printed(), source);
}

TEST(pretty_changes_only_blanks) {
    const char *source =
        "#define ADD(a,b) a+b\n// about f\nint f(int*p,int n){int s=0;/* why */\n#if 0\n  skipped "
        "(\n#endif\n"
        "for(int i=0;i<n;i++)if(p[i]>0){s=ADD( s,p[i] );}else s-=-(int)1; // tail\n\n\nreturn s;}";
    translate(source);
    Text text = {0};
    text_put(cx, &text, source);
    text = pretty_print(cx, &text);
    ck_assert_str_eq(text_string(&text),
                     "#define ADD(a,b) a+b\n// about f\nint f(int *p, int n)\n{\n    int s = 0;/* "
                     "why */\n#if 0\n  skipped (\n#endif\n"
                     "    for(int i = 0; i < n; i++)\n        if(p[i] > 0) {\n            s = ADD( "
                     "s,p[i] );\n        } else\n"
                     "            s -= -(int)1; // tail\n\n    return s;\n}\n");
}

SUITE("printer", keeps_the_text_around_a_change, adds_parentheses_and_keeps_tokens_apart,
      keeps_a_macro_that_is_no_subtree, edits_a_macro_argument,
      writes_out_a_macro_whose_uses_of_an_argument_differ, writes_out_a_macro_whose_body_changed,
      moves_comments_with_their_statements, keeps_the_comments_of_replaced_text,
      takes_no_comment_from_a_branch_that_is_gone, indents_by_the_loop_and_not_by_its_pragma,
      spaces_a_sum_evenly, follows_line_ends_indent_and_braces,
      braces_an_if_that_would_take_the_else, drops_a_conditional_that_lost_a_part,
      drops_a_conditional_that_would_straddle_a_block, wraps_long_new_lines,
      wraps_at_the_loosest_operator_and_below_the_bracket,
      the_check_sees_a_name_that_became_a_macro, undoing_restores_the_text,
      spells_every_kind_of_node, shows_the_comment_of_a_pass_once, pretty_changes_only_blanks)
