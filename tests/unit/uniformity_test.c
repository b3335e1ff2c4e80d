// What differs within a group. Each kernel marks the expression in question with a cast to void.
#include "passes/analysis/uniformity.h"
#include "tests/unit/support.h"

enum { X = 1, Y = 2 };

static const Node *marked(const Node *function) {
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_CAST && node->type->kind == TYPE_VOID)
            return node;
    return NULL;
}

static const Node *kernel_with(const char *body) {
    renew_context();
    return translate_with(
        "-cl-std=CL2.0",
        string_format(cx,
                      "int own(void) { return get_local_id(0); }\n"
                      "int twice(int v) { return 2 * v; }\n"
                      "__kernel void k(__global int *p, int n) {\n"
                      "    int x = get_local_id(0), y = get_global_id(1), v = 0; %s }",
                      body));
}

static void expect_value(const char *body, Dimensions expected) {
    const Node *kernel = kernel_with(body);
    const Dimensions found = uniformity_of(uniformity_analyze(cx, kernel), marked(kernel));
    ck_assert_msg(found == expected, "%s: %u", body, found);
}

static void expect_control(const char *body, Dimensions expected) {
    const Node *kernel = kernel_with(body);
    const Dimensions found = uniformity_of_control(uniformity_analyze(cx, kernel), marked(kernel));
    ck_assert_msg(found == expected, "%s: %u", body, found);
}

TEST(follows_values) {
    expect_value("(void)(n + get_group_id(0) + p[n] + twice(n) + sizeof(x));", 0);
    expect_value("(void)p[x];", X);
    expect_value("v = twice(y); (void)(v + x);", X | Y);
    expect_value("int w = 0; for (int j = 0; j < n; j++) { (void)w; w = v; v = y; }", Y);
}

TEST(distrusts_what_it_cannot_follow) {
    expect_value("(void)atomic_inc(p);", ALL_DIMENSIONS);
    expect_value("(void)*(volatile __global int *)p;", ALL_DIMENSIONS);
    expect_value("(void)work_group_scan_inclusive_add(1);", ALL_DIMENSIONS);
    expect_value("(void)get_local_id(n);", ALL_DIMENSIONS);
    expect_value("(void)own();", ALL_DIMENSIONS);
    expect_value("int *q = &v; *q = x; (void)v;", ALL_DIMENSIONS);
    expect_value("again: v++; if (v < x) goto again; (void)v;", ALL_DIMENSIONS);
    expect_value("{ again:; int w = 0; w++; if (p[x]) goto again; (void)w; }", ALL_DIMENSIONS);
    expect_value("{ if (p[x]) goto done; v++; done:; } (void)v;", ALL_DIMENSIONS);
    expect_value("{ if (p[x]) goto done; p[x]++; done:; } v++; (void)v;", 0);
    expect_value("for (;; v++) { { if (p[x]) goto on; break; on:; } } (void)v;", ALL_DIMENSIONS);
}

TEST(distrusts_the_parameters_of_a_helper) {
    const Node *helper = translate("void f(int n) { (void)n; }");
    ck_assert_uint_eq(uniformity_of(uniformity_analyze(cx, helper), marked(helper)),
                      ALL_DIMENSIONS);
}

TEST(follows_control_into_values) {
    expect_value("if (n) v = 1; (void)v;", 0);
    expect_value("if (x) v = 1; (void)v;", X);
    expect_value("if (x) { int w = 0; w++; (void)w; }", 0);
    expect_value("y && (v = 1); (void)v;", Y);
    expect_value("while (v < x) v++; (void)v;", X);
    expect_value("for (; v < n; v++) if (x) break; (void)v;", X);
    expect_value("for (int j = 0; j < n; j++) { if (y) continue; v++; } (void)v;", Y);
    expect_value("switch (x) { int w; case 0: w = 1; if (0) { case 1: w = 2; } (void)w; }", X);
}

TEST(knows_who_reaches_a_place) {
    expect_control("if (n) (void)0;", 0);
    expect_control("if (x) {} else (void)0;", X);
    expect_control("if (y) return; (void)0;", Y);
    expect_control("for (int j = 0; j < n; j++) { (void)0; if (x) return; }", X);
}

SUITE("uniformity", follows_values, distrusts_what_it_cannot_follow,
      distrusts_the_parameters_of_a_helper, follows_control_into_values, knows_who_reaches_a_place)
