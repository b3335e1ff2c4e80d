// The pieces that a test at run time is made of, and whether code can be put under one. Where an
// expression is expected, the kernel spells it in its last cast to void.
#include "passes/rewrite/guard.h"
#include "passes/rewrite/substitute.h"
#include "passes/rewrite/version.h"
#include "tests/unit/support.h"

static Node *kernel_of(const char *body) {
    renew_context();
    translate(string_format(cx, "__kernel void k(__global int *p, int n, float f) { %s }", body));
    return cx->unit->children[0];
}

static Node *last_marked(const Node *root) {
    Node *marked = NULL;
    FOR_EACH_NODE (node, root)
        if (node->kind == NODE_CAST && node->type->kind == TYPE_VOID)
            marked = node->children[CAST_OPERAND];
    return marked;
}

// With no cast in the kernel, there must be no result.
static void expect_marked(const Node *result, const char *body) {
    const Node *expected = last_marked(cx->unit);
    ck_assert_msg(expected ? result && node_equal(result, expected) : !result, "%s", body);
}

static void expect_entry_test(const char *body) {
    const Node *kernel = kernel_of(body);
    const Node *loop = kernel;
    while (!node_is_loop(loop))
        loop = node_next(kernel, loop);
    expect_marked(guard_entry_test(cx, loop), body);
}

TEST(tests_whether_a_loop_is_entered) {
    expect_entry_test("for (int i = 0; i < n; i++) p[i] = 0; (void)(n > 0);");
    expect_entry_test("for (uchar i = n; i < 9; i++) p[i] = 0; (void)((uchar)n < 9);");
    expect_entry_test("for (uchar i = 300; i < n; i++) p[i] = 0; (void)((uchar)44 < n);");
    expect_entry_test("while (n > p[0]) n--; (void)(n > p[0]);");
    expect_entry_test("do n--; while (n > 0); (void)1;");
    expect_entry_test("for (;;) break; (void)1;");
}

TEST(has_no_entry_test_that_the_first_clause_would_outdate) {
    expect_entry_test("while (n--) p[n] = 0;");
    expect_entry_test("for (int i = 0, end = 9; i < end; i++) p[i] = 0;");
    expect_entry_test("for (int i = n++; i < 9; i++) p[i] = 0;");
    expect_entry_test("for (int first = 1, i = first; i < n; i++) p[i] = 0;");
    expect_entry_test("for (n += 2; n < 9; n++) p[n] = 0;");
    expect_entry_test("for (int i = 0; p[i]; i = p[i]) p[0]++;");
}

TEST(gathers_each_test_once_unless_it_must_hold) {
    const Node *kernel = kernel_of("n > 0; n > 0; 1 < 2; 2 < 1;");
    Guard guard = {0};
    FOR_EACH_CHILD (statement, kernel->children[FUNCTION_BODY])
        guard_add(cx, &guard, statement->children[OPERAND]);
    ck_assert_uint_eq(guard.count, 2);
}

// Writes out the value of the first `switch`, over the variables of the first inner block.
static void expect_written_out(const char *body) {
    const Node *kernel = kernel_of(body);
    const Node *value = nth_node(kernel, NODE_SWITCH, 0)->children[SWITCH_VALUE];
    expect_marked(substitute_locals(cx, value, nth_node(kernel, NODE_BLOCK, 1)), body);
}

TEST(writes_out_only_what_keeps_its_value) {
    expect_written_out("{ uchar a = n; switch (a); (void)(uchar)n; }");
    expect_written_out("int a = n; { switch (a); (void)a; }");
    expect_written_out("{ int a = p[0]; switch (a); (void)a; }");
    expect_written_out("{ int a = n; n++; switch (a); (void)a; }");
    expect_written_out("{ float a = f * f; switch ((int)(a + f)); (void)(int)(a + f); }");
}

// The test is the marked expression, and the stretch all of the function's body.
static const char *obstacle_to(const char *text) {
    renew_context();
    translate(text);
    Node *function = cx->unit->children[0];
    PassRun run = {cx, .function = function};
    return version_obstacle(&run, version_whole_body(function), last_marked(function));
}

#define WAITS "barrier(CLK_GLOBAL_MEM_FENCE);"

TEST(takes_only_the_hosts_arguments_to_be_the_same_for_all) {
    ck_assert_ptr_null(
        obstacle_to("__kernel void k(int n) { (void)n; n += get_local_id(0);" WAITS "}"));
    ck_assert_ptr_null(obstacle_to("__kernel void k(int n) { (void)get_local_size(0);" WAITS "}"));
    ck_assert_ptr_nonnull(obstacle_to("void f(int n) { (void)n;" WAITS "}"));
    ck_assert_ptr_nonnull(obstacle_to("__kernel void k(int n) { (void)n;" WAITS
                                      "} __kernel void caller(void) { k(get_local_id(0)); }"));
    ck_assert_ptr_nonnull(
        obstacle_to("__kernel void k(volatile __global int *p) { (void)*p;" WAITS "}"));
    ck_assert_ptr_nonnull(
        obstacle_to("__kernel void k(void) { int id = get_local_id(0); (void)id;" WAITS "}"));
}

SUITE("rewrite", tests_whether_a_loop_is_entered,
      has_no_entry_test_that_the_first_clause_would_outdate,
      gathers_each_test_once_unless_it_must_hold, writes_out_only_what_keeps_its_value,
      takes_only_the_hosts_arguments_to_be_the_same_for_all)
