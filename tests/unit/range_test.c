// Ranges of integers and classes of floats. Each kernel marks the expression in question with a
// cast to void.
#include "passes/analysis/range.h"
#include "tests/unit/support.h"

#include <inttypes.h>

typedef struct Question {
    const char *body;
    Range range, range_on_entry;
    unsigned classes;
} Question;

static void answer(Context *own, void *data) {
    Question *question = data;
    const char *text = string_format(
        own,
        "__attribute__((reqd_work_group_size(16, 4, 1)))\n"
        "__kernel void k(__global int *p, int n, uint u, uchar c, long l, float f) { %s }",
        question->body);
    frontend_translate(own, NEW(own, BuildOptions), source_add(own, "test.cl", text, strlen(text)));
    Ranges *ranges = ranges_create(own, own->unit->children[0]);
    FOR_EACH_NODE (node, own->unit)
        if (node->kind == NODE_CAST && node->type->kind == TYPE_VOID) {
            question->range = range_of(ranges, node->children[CAST_OPERAND]);
            question->range_on_entry =
                range_at(ranges, node->children[CAST_OPERAND], own->unit->children[0]);
            question->classes = range_float_classes(ranges, node->children[CAST_OPERAND]);
        }
}

// A context translates one source, so each question gets its own.
static Question ask(const char *body) {
    Question question = {.body = body};
    Context *own = context_create();
    ck_assert_msg(context_try(own, answer, &question), "%s", body);
    context_destroy(own);
    return question;
}

static void expect(const char *body, int64_t least, int64_t most) {
    const Range range = ask(body).range;
    ck_assert_msg(range.least == least && range.most == most, "%s: %" PRId64 " to %" PRId64, body,
                  range.least, range.most);
}

static void expect_any_int(const char *body) {
    expect(body, INT32_MIN, INT32_MAX);
}

static void expect_classes(const char *body, unsigned classes) {
    const unsigned found = ask(body).classes;
    ck_assert_msg(found == classes, "%s: %#x", body, found);
}

TEST(follows_arithmetic) {
    expect("(void)(c * 2 - 10);", -10, 500);
    expect("(void)(n & 15);", 0, 15);
    expect("(void)(n % 8);", -7, 7);
    expect("(void)(u % 8);", 0, 7);
    expect("(void)(c >> 4 | 16);", 0, 31);
    expect("(void)-(c / 16);", -15, 0);
    expect("(void)clamp(n, -3, 9);", -3, 9);
    expect("(void)(n > 0 ? 4 : c);", 0, 255);
    expect("(void)(c + (n > 0 && n < 9 ? n : 1));", 1, 263);
    expect("(void)((int4)(n) < 0);", -1, 0);
}

TEST(gives_up_where_values_wrap) {
    expect("(void)(c - 1u);", 0, UINT32_MAX);
    expect("(void)(char)c;", -128, 127);
    expect("char narrow = c; (void)narrow;", -128, 127);
    expect("(void)(get_local_id(0) - 1);", 0, INT64_MAX);
    expect("(void)(get_global_id(0) * 4);", 0, INT64_MAX); // it wraps where size_t has 32 bits
    expect("(void)((uchar2)(c) + (uchar2)(1));", 0, 255);
    expect("(void)(l + 1);", INT64_MIN, INT64_MAX);
    expect("(void)(c >> 33);", 0, 255);
    expect_any_int("(void)(c << 24);");
}

TEST(needs_the_signs_that_an_operator_counts_on) {
    expect_any_int("(void)(c / (c - 9));");
    expect_any_int("(void)(c % (c - 9));");
    expect_any_int("(void)((c - 9) & (c - 9));");
    expect_any_int("(void)((c - 9) | c);");
    expect_any_int("(void)(c ^ (c - 9));");
    expect_any_int("(void)((c - 9) >> 1);");
    expect_any_int("(void)(c << (c % 2 - 1));");
    expect_any_int("(void)(c << 33);");
    expect_any_int("(void)~c;");
    expect_any_int("(void)(c, n & 7);");
    expect("(void)(c & (c - 9));", 0, 255);
    expect("(void)((c - 9) & c);", 0, 255);
    expect("(void)(c >> (c % 2 - 1));", 0, 255);
    expect("(void)+c;", 0, 255);
    expect("(void)!n;", 0, 1);
}

TEST(takes_no_missing_bound_for_a_number) {
    expect("ulong big = l; (void)(big / 2);", 0, INT64_MAX);
    expect("(void)(l / 2);", INT64_MIN, INT64_MAX);
    expect("ulong big = l; (void)(long)big;", INT64_MIN, INT64_MAX);
    expect("ulong big = l; if (u < big) (void)u;", 0, UINT32_MAX);
    expect("if (n > l) (void)n;", INT32_MIN, INT32_MAX);
    expect("if (n < 0) if (n > 5) (void)n;", INT32_MIN, -1);
}

TEST(leaves_room_for_what_the_device_decides) {
    expect("enum E { A } e = n; (void)e;", INT32_MIN, UINT32_MAX);
    expect("enum E { A }; (void)(enum E)(c - 1);", INT32_MIN, UINT32_MAX);
    expect("(void)(size_t)((ulong)u * 2);", 0, INT64_MAX);
    expect("(void)((ptrdiff_t)n + (ptrdiff_t)1);", INT64_MIN, INT64_MAX);
    expect("size_t s = (ulong)u * 2 + 1; (void)s;", 0, INT64_MAX);
    expect("enum E { A } e = c - 1; (void)e;", INT32_MIN, UINT32_MAX);
    expect("enum E { A } e = c + 0xF0000000u; (void)e;", INT32_MIN, UINT32_MAX);
    expect("(void)sizeof(size_t);", 0, INT64_MAX);
    expect("(void)get_local_id(u);", 0, INT32_MAX - 1);
    expect_any_int("bool b = n; (void)(int4)(b);");
}

TEST(knows_only_some_calls_and_members) {
    expect("(void)mad24((int)c, 2, 1);", 1, 511);
    expect("(void)mul24((int)c, 2);", 0, 510);
    expect("(void)min(max(n, 2), 5);", 2, 5);
    expect("(void)convert_int(c);", 0, 255);
    expect("(void)popcount(n);", 0, 64);
    expect("(void)((int2)(3, 4)).y;", 3, 4);
    expect_any_int("(void)mad_hi(1, 2, 3);");
    expect_any_int("(void)(c ?: 300);");
    expect_any_int("struct { int a; } s = {1}; (void)s.a;");
    expect_any_int("(void)(int)f;");
    expect_any_int("int helper(void); (void)helper();");
}

TEST(knows_ids) {
    expect("int i = get_global_id(0); (void)i;", 0, INT32_MAX);
    expect("(void)(get_local_id(1) * 16 + get_local_id(0));", 0, 63);
    expect("(void)get_local_size(0);", 1, 16);
    expect("(void)get_local_size(0); } __kernel void caller(void) { k(0, 0, 0, 0, 0, 0);", 1,
           INT32_MAX);
}

TEST(learns_from_tests) {
    expect("if (n > 0 && n < 9) (void)n;", 1, 8);
    expect("if (n < 0 || 9 < n) ; else (void)n;", 0, 9);
    expect("if (!(n >= 2)) return; if (n > c) return; (void)n;", 2, 255);
    expect("for (int i = 3; i <= 9; i += 2) (void)i;", 3, 9);
    expect("for (int i = 64; i > 0; i >>= 1) (void)i;", 1, 64);
    expect("for (uint i = 3; i != 2; i++) (void)i;", 0, UINT32_MAX);
}

TEST(distrusts_tests_that_may_not_hold) {
    expect_any_int("if (n > 0 || u) (void)n;");
    expect_any_int("if (n < 9u) (void)n;");
    expect_any_int("if (n > 0) { n = p[0]; (void)n; }");
    expect_any_int("int *q = &n; if (n > 0) { *q = -1; (void)n; }");
    expect_any_int("if (n < 0) return; n = p[0]; (void)n;");
    expect_any_int("(void)n; if (n < 0) return;");
    expect_any_int("if (u) { if (n < 0) return; } (void)n;");
    expect_any_int("if (u) goto in; if (n > 0) { in: (void)n; }");
    expect_any_int("switch (u) { case 0: if (n < 0) break; case 1: (void)n; }");
    expect_any_int("switch (u) { case 0: if (n > 0) { case 1: (void)n; } }");
    expect_any_int("do (void)n; while (n > 0);");
}

TEST(distrusts_what_changes_out_of_sight) {
    expect_any_int("volatile int v = n; if (v > 0) (void)v;");
    expect_any_int("__local int v; if (v > 0) { barrier(CLK_LOCAL_MEM_FENCE); (void)v; }");
    expect_any_int("if (n > 0 && (n = p[0])) (void)n;");
    expect_any_int("while (n > 0 && (n = p[0])) (void)n;");
    expect_any_int("while (n > 0) { n = p[0]; (void)n; }");
    expect_any_int("if (n < 0) u++; (void)n;");
    expect_any_int("if (n - 1) (void)n;");
    expect_any_int("switch (u) if (n > 0) case 1: (void)n;");
    expect_any_int("int2 v = vload2(0, p); v = v > 0 ? ((void)v.y, v) : v;");
    ck_assert_int_eq(ask("if (n > 0) (void)(u ? n : 1);").range_on_entry.least, INT32_MIN);
    expect_any_int("switch (u) { case 0: u++; if (n < 0) break; case 1: (void)n; }");
    expect_any_int("switch (u) { case 0: u++; if (n > 0) case 1: (void)n; }");
    expect("n > 0 || ((void)n, 1);", INT32_MIN, 0);
    expect("while (u--) { if (n < 0) break; if (n > 9) continue; (void)n; }", 0, 9);
    expect("switch (u) { case 0: case 1: while (n > 0) (void)n; }", 1, INT32_MAX);
}

TEST(trusts_a_start_only_if_the_counter_goes_one_way) {

    expect_any_int("for (int i = 3; i != 2; i += 1u) (void)i;");
    expect_any_int("for (int i = 3; i != 2; i += n) (void)i;");
    expect_any_int("for (int i = c - 64; i != -1; i >>= 1) (void)i;");
    expect_any_int("for (; n != 2; n++) (void)n;");
    expect_any_int("n = p[0]; for (int i = 3; i < 9; i++) (void)n;");
    expect_any_int("n = p[0]; for (;;) (void)n;");
    expect_any_int("n = p[0]; while (p[1]) (void)n;");
}

TEST(classifies_floats) {
    expect_classes("(void)f;", FLOAT_ANY);
    expect_classes("(void)-0.0f;", FLOAT_NEGATIVE_ZERO);
    expect_classes("__constant float zero = -0.0f; (void)zero;", FLOAT_NEGATIVE_ZERO);
    expect_classes("float g = c; (void)g;", FLOAT_POSITIVE | FLOAT_POSITIVE_ZERO);
    expect_classes("(void)-(float)(c + 1);", FLOAT_NEGATIVE);
    expect_classes("(void)fabs(f);",
                   FLOAT_NAN | FLOAT_INFINITE | FLOAT_POSITIVE | FLOAT_POSITIVE_ZERO);
    expect_classes("(void)fmax(f, 1.0f);", FLOAT_ANY & ~FLOAT_NAN);
    expect_classes("(void)(n * 0.5f);", FLOAT_ANY & ~FLOAT_NAN);
    expect_classes("float g = 1; g = f; (void)g;", FLOAT_ANY);
}

TEST(allows_for_rounding_and_for_nan) {
    const unsigned natural = FLOAT_POSITIVE | FLOAT_POSITIVE_ZERO;
    expect_classes("(void)(float)1e300;", natural | FLOAT_INFINITE);
    expect_classes("(void)(half)u;", natural | FLOAT_INFINITE);
    expect_classes("(void)convert_float(c);", natural);
    expect_classes("bool b = n; (void)(float4)(b);", natural | FLOAT_NEGATIVE);
    expect_classes("(void)(c + 1.0f);", natural | FLOAT_INFINITE);
    expect_classes("(void)(c - 1.0f);", FLOAT_ANY);
    expect_classes("(void)(c * fabs(f));", natural | FLOAT_INFINITE | FLOAT_NAN);
    expect_classes("(void)fmin(f, 1.0f);", FLOAT_ANY & ~FLOAT_NAN);
    expect_classes("(void)fmod(1.0f, (float)c);", FLOAT_ANY);
    expect_classes("(void)+1.0f;", FLOAT_ANY);
    expect_classes("volatile float g = 1; (void)g;", FLOAT_ANY);
}

SUITE("range", follows_arithmetic, gives_up_where_values_wrap, knows_ids, learns_from_tests,
      distrusts_tests_that_may_not_hold, classifies_floats,
      needs_the_signs_that_an_operator_counts_on, takes_no_missing_bound_for_a_number,
      leaves_room_for_what_the_device_decides, knows_only_some_calls_and_members,
      distrusts_what_changes_out_of_sight, trusts_a_start_only_if_the_counter_goes_one_way,
      allows_for_rounding_and_for_nan)
