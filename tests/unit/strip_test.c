// When a loop can take four trips at a time, and how it tests that four are left.
#include "passes/rewrite/strip.h"

#include "frontend/support/text.h"
#include "frontend/tree/build.h"
#include "tests/unit/support.h"

static const char *plan_for(const char *statements, Strip *strip) {
    renew_context();
    const Node *function = translate(string_format(
        cx, "enum E { A }; void f(int n, uint u, long w, enum E e, int j) { %s }", statements));
    const Node *loop = function;
    while (!node_is_loop(loop))
        loop = node_next(function, loop);
    CountedLoop counted;
    ck_assert_ptr_null(loop_analyze(cx, loop, &counted));
    return strip_plan(cx, ranges_create(cx, function), &counted, 4, strip);
}

TEST(loops_that_cannot_be_split) {
    static const char *const LOOPS[] = {
        "for (j = 0; j < n * 0.5f; j++);",
        "for (j = 0; j < e; j++);",
        "for (j = n; j == 0; j--);",
        "for (uint i = 0; i < w; i++);",
        "for (short i = 0; i < n; i++);",
        "for (short i = n; i > (u & 7); i--);",
        "for (j = 0; j++ < 4;);",
        "for (j = 0; j < n; j += 1 << 30);",
        "for (j = 0; j > n; j -= 1 << 30);",
    };
    for (size_t i = 0; i < LENGTH_OF(LOOPS); i++)
        ck_assert_msg(plan_for(LOOPS[i], &(Strip){0}), "%s", LOOPS[i]);
}

// The body of each loop is the test that is expected.
TEST(tests_that_cannot_overflow) {
    static const char *const LOOPS[] = {
        "for (j = 0; j < n; j++) j < (n & ~3);",
        "for (j = 0; j < n; j += 2) j < sub_sat(n, 6);",
        "for (j = 0; j <= n; j++) j < sub_sat(n, 2);",
        "for (j = 0; j > n; j--) j > add_sat(n, 3);",
        "for (j = 0; j < 7; j++) j < 7 - 3;",
        "for (uint i = u; i > n % 8; i--) i > add_sat((uint)(n % 8), 3u);",
    };
    for (size_t i = 0; i < LENGTH_OF(LOOPS); i++) {
        Strip strip;
        ck_assert_ptr_null(plan_for(LOOPS[i], &strip));
        ck_assert_msg(strip.test && node_equal(strip.test, strip.counted.body->children[OPERAND]),
                      "%s", LOOPS[i]);
    }
}

TEST(a_counter_keeps_a_scope_of_its_own_where_it_must) {
    static const char *const LOOPS[] = {
        "for (int j = 0; j < n; j++);", // beside a parameter of its name
        "switch (n) case 0: for (int i = 0; i < n; i++);",
    };
    for (size_t i = 0; i < LENGTH_OF(LOOPS); i++) {
        Strip strip;
        ck_assert_ptr_null(plan_for(LOOPS[i], &strip));
        const Node *placed =
            strip_apply(cx, &strip, strip.counted.loop, build_block(cx, &(Nodes){0}));
        ck_assert_int_eq(placed->kind, NODE_BLOCK);
    }
}

SUITE("strip", loops_that_cannot_be_split, tests_that_cannot_overflow,
      a_counter_keeps_a_scope_of_its_own_where_it_must)
