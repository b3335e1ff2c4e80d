// Counted loops, their trip counts and their hints.
#include "passes/analysis/loop.h"

#include "frontend/support/text.h"
#include "tests/unit/support.h"

// The loops that stand directly in a function of these statements.
static Nodes loops_of(const char *statements) {
    const Node *function =
        translate(string_format(cx, "void f(int n, __global int *g) { int j; %s }", statements));
    Nodes loops = {0};
    FOR_EACH_CHILD (statement, function->children[FUNCTION_BODY])
        if (node_is_loop(statement))
            VECTOR_PUSH(cx, &loops, statement);
    return loops;
}

enum { UNKNOWN = -1, UNCOUNTED = -2 };

TEST(trip_counts) {
    static const struct {
        const char *loop;
        int64_t trips;
    } CASES[] = {
        {"for (int i = 0; i < 1000000; i += 3);", 333334},
        {"for (int i = 5; i <= 5; i++);", 1},
        {"for (int i = 7; i < 3; i++);", 0},
        {"for (int i = 9; 0 <= i; i -= 3);", 4},
        {"for (int i = -2; i < 2u; i++);", 0},
        {"for (uint i = 2; i < 3; i--);", 3},
        {"for (uint i = 2; i >= 0; i--);", UNKNOWN},
        {"for (uchar i = 252; i != 4; i += 2);", 4},
        {"for (uchar i = 0; i < 256; i++);", UNKNOWN},
        {"for (int i = 1; i * i < 50; i <<= 1);", 3},
        {"for (int i = 1; i < 20; i = 2 * i + 1);", 4},
        {"for (int i = INT_MAX - 1; i <= INT_MAX; i++);", UNKNOWN},
        {"for (int i = 0; i < n; i++);", UNKNOWN},
        {"j = 3; while (j--);", 3},
        {"j = 3; while (--j);", 2},
        {"j = 9; do { j++; } while (j < 3);", 1},
        {"j = 0; *g = 1; while (j < 2) { j++; g++; }", 2},
        {"j = 0; if (n) j = 1; while (j < 2) { j++; }", UNKNOWN},
        {"j = 0; while (j < 2) { j++; g[j] = 0; }", UNCOUNTED},
        {"for (j = 0; j < 2; j++) j++;", UNCOUNTED},
        {"for (;;);", UNCOUNTED},
        {"for (int i = 1; i < 4; i = 5 - i);", 1},

        {"for (int i = 2; i > 1; i = i && 5);", 1},
        {"for (int i = 0; i < 3; i += 1.5f);", 3},
        {"for (long i = 0; i < 3; i += 1L << 62);", 1},
        {"for (long i = 9; i > 3; i += ULONG_MAX);", 6},
        {"for (int i = 3; i > -1u; i--);", 0},
        {"for (int i = 3; i >= 0u; i--);", UNKNOWN},
        {"for (int i = 0; i < -1; i++);", 0},
        {"for (uint i = 0; i < -1; i += 1 << 30);", UNKNOWN},
        {"for (long i = 0; i < LONG_MAX; i += 1 << 30);", UNKNOWN},
        {"for (long i = LONG_MAX; i >= 0; i--);", UNKNOWN},
        {"for (size_t i = 0; i < 1L << 40; i++);", UNKNOWN},
        {"int *none = 0; for (int i = 0; i < !none; i++);", UNKNOWN},
        {"j = n; j += 1; while (j < 3) { j++; }", UNKNOWN},
        {"j = 0; again: *g = 0; while (j < 2) { j++; }", UNKNOWN},
        {"j = 0; while (j++ < j + 2);", UNCOUNTED},
        {"j = 4; while (j-- & 3);", UNCOUNTED},
        {"j = 0; while (j < 2) { j++; if (n) g++; }", UNCOUNTED},
        {"j = 0; while (j < 2) { j++; ({ if (n) break; }); }", UNCOUNTED},
        {"for (j = 0; j < 2; *g = j) { j++; }", UNCOUNTED},
        {"enum Side { ONE, TWO } side; for (side = ONE; side <= TWO; side++);", UNCOUNTED},
    };
    Text statements = {0};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++)
        text_put(cx, &statements, CASES[i].loop);
    Nodes loops = loops_of(text_string(&statements));
    ck_assert_uint_eq(loops.count, LENGTH_OF(CASES));
    for (size_t i = 0; i < loops.count; i++) {
        CountedLoop counted;
        int64_t trips =
            loop_analyze(cx, loops.items[i], &counted) ? UNCOUNTED : loop_trip_count(&counted);
        ck_assert_msg(trips == CASES[i].trips, "%s: %lld", CASES[i].loop, (long long)trips);
    }
}

TEST(only_a_constant_stride_toward_a_steady_bound_is_linear) {
    Nodes loops = loops_of("for (int i = n, end = 0; end <= i; i -= 2) *g = 0;"
                           "for (j = 0; j < *g; j++) g[1] = 0;"
                           "for (j = 0; j < n; j += n);"
                           "for (j = 0; j > n; j++);"
                           "for (j = 0; j < j + n; j++);"
                           "for (j = 0; j < 0.5f * n; j++);"
                           "for (j = 0; j < n;) { j++; }");
    for (size_t i = 0; i < loops.count; i++) {
        CountedLoop counted;
        ck_assert_ptr_null(loop_analyze(cx, loops.items[i], &counted));
        ck_assert_int_eq(loop_check_linear(cx, &counted) == NULL, i == 0);
    }
}

TEST(hints) {
    static const LoopHint EXPECTED[] = {{HINT_NONE, 0},  {HINT_FULL, 0},  {HINT_FACTOR, 4},
                                        {HINT_NEVER, 0}, {HINT_NEVER, 0}, {HINT_FACTOR, 2},
                                        {HINT_FULL, 0},  {HINT_OTHER, 0}, {HINT_OTHER, 0}};
    Nodes loops = loops_of("while (n);\n"
                           "#pragma unroll\n while (n);\n"
                           "#pragma unroll (2 * 2)\n while (n);\n"
                           "#pragma unroll 1\n while (n);\n"
                           "#pragma nounroll\n while (n);\n"
                           "__attribute__((opencl_unroll_hint(2))) while (n);\n"
                           "__attribute__((opencl_unroll_hint)) while (n);\n"
                           "#pragma unroll -1\n while (n);\n"
                           "#pragma clang loop unroll(disable)\n while (n);\n");
    ck_assert_uint_eq(loops.count, LENGTH_OF(EXPECTED));
    for (size_t i = 0; i < loops.count; i++) {
        ck_assert_int_eq(loop_hint(loops.items[i]).kind, EXPECTED[i].kind);
        ck_assert_int_eq(loop_hint(loops.items[i]).factor, EXPECTED[i].factor);
    }
}

TEST(what_a_statement_always_reaches) {
    Nodes loops = loops_of("while (g[0]) { for (j = 0; j < 2; j++) g[1]; n && g[2];"
                           "for (j = 0; j < n; j++) g[3]; if (g[4]) continue; g[5]; }");
    const Node *loop = loops.items[0];
    ck_assert(loop_always_reaches(cx, loop, nth_node(loop, NODE_INDEX, 0)));
    ck_assert(!loop_always_reaches(cx, loop, nth_node(loop, NODE_INDEX, 1)));
    for (size_t i = 1; i <= 5; i++)
        ck_assert_int_eq(loop_always_reaches(cx, loop_body(loop), nth_node(loop, NODE_INDEX, i)),
                         i == 1 || i == 4);
}

TEST(what_a_statement_may_skip) {
    Nodes loops = loops_of("do break; while (g[0]);"
                           "for (; n; g[0]++);"
                           "do switch (n) case 1: g[0]; while (n);"
                           "do g[0] + ({ if (n) return; 1; }); while (n);");
    FOR_EACH (loop, &loops)
        ck_assert(!loop_always_reaches(cx, *loop, nth_node(*loop, NODE_INDEX, 0)));
}

TEST(steps_that_are_not_constant) {
    Nodes loops = loops_of("for (j = 0; j < n; j += n);"
                           "for (j = 0; j < 9; j += n) n++;"
                           "for (j = 0; j < 9; j = (j, 1));"
                           "for (j = 0; j < 9; j = j || 1);"
                           "for (long i = 0; i < 9; i += 1L << 40);"
                           "for (long i = 0; i > -9; i += LONG_MIN);");
    for (size_t i = 0; i < loops.count; i++) {
        CountedLoop counted;
        ck_assert_ptr_null(loop_analyze(cx, loops.items[i], &counted));
        ck_assert_int_eq(counted.counter.stride, 0);
        ck_assert_int_eq(counted.is_step_invariant, i == 0 || i >= 4);
    }
}

TEST(a_variable_that_the_body_changes_is_no_companion) {
    Nodes loops = loops_of("for (j = 0; j < 4; j++, n++) n *= 2;");
    CountedLoop counted;
    ck_assert_ptr_null(loop_analyze(cx, loops.items[0], &counted));
    ck_assert_uint_eq(loop_companions(cx, &counted).count, 0);
}

TEST(a_start_is_not_sought_in_the_other_arm) {
    const Node *function =
        translate("void f(int n, int j) { if (n) j = 0; else while (j < 2) { j++; } }");
    CountedLoop counted;
    ck_assert_ptr_null(loop_analyze(cx, nth_node(function, NODE_WHILE, 0), &counted));
    ck_assert_int_eq(loop_trip_count(&counted), UNKNOWN);
}

TEST(only_do_while_zero_cannot_repeat) {
    Nodes loops = loops_of("do; while (0); do; while (1);");
    ck_assert(!loop_repeats(loops.items[0]) && loop_repeats(loops.items[1]));
}

TEST(a_list_is_no_start_and_a_bound_is_free_of_the_counter) {
    Nodes loops = loops_of("for (int i = {0}; i < i + n; i++);");
    CountedLoop counted;
    ck_assert_ptr_null(loop_analyze(cx, loops.items[0], &counted));
    ck_assert(!counted.counter.start && !counted.bound);
}

TEST(integers_are_those_that_int64_t_holds) {
    Nodes loops = loops_of("while (1.5f); while (ULONG_MAX);");
    FOR_EACH (loop, &loops)
        ck_assert(!loop_evaluate_integer(loop_condition(*loop), &(int64_t){0}));
}

SUITE("loop", trip_counts, only_a_constant_stride_toward_a_steady_bound_is_linear, hints,
      what_a_statement_always_reaches, what_a_statement_may_skip, steps_that_are_not_constant,
      a_variable_that_the_body_changes_is_no_companion, a_start_is_not_sought_in_the_other_arm,
      only_do_while_zero_cannot_repeat, a_list_is_no_start_and_a_bound_is_free_of_the_counter,
      integers_are_those_that_int64_t_holds)
