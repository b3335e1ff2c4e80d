// Ranges of integers and classes of floats. Each kernel marks the expression in question with a
// cast to void.
#include "passes/analysis/range.h"
#include "tests/unit/support.h"

#include <inttypes.h>

typedef struct Question {
    const char *body;
    Range range;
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
    expect("(void)((int4)(n) < 0);", -1, 0);
}

TEST(gives_up_where_values_wrap) {
    expect("(void)(c - 1u);", 0, UINT32_MAX);
    expect("(void)(char)c;", -128, 127);
    expect("(void)(get_local_id(0) - 1);", 0, INT64_MAX);
    expect("(void)(get_global_id(0) * 4);", 0, INT64_MAX); // it wraps where size_t has 32 bits
    expect("(void)((uchar2)(c) + (uchar2)(1));", 0, 255);
    expect("(void)(l + 1);", INT64_MIN, INT64_MAX);
    expect("(void)(c >> 33);", 0, 255);
    expect_any_int("(void)(c << 24);");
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

TEST(classifies_floats) {
    expect_classes("(void)f;", FLOAT_ANY);
    expect_classes("(void)-0.0f;", FLOAT_NEGATIVE_ZERO);
    expect_classes("float g = c; (void)g;", FLOAT_POSITIVE | FLOAT_POSITIVE_ZERO);
    expect_classes("(void)-(float)(c + 1);", FLOAT_NEGATIVE);
    expect_classes("(void)fabs(f);",
                   FLOAT_NAN | FLOAT_INFINITE | FLOAT_POSITIVE | FLOAT_POSITIVE_ZERO);
    expect_classes("(void)fmax(f, 1.0f);", FLOAT_ANY & ~FLOAT_NAN);
    expect_classes("(void)(n * 0.5f);", FLOAT_ANY & ~FLOAT_NAN);
    expect_classes("float g = 1; g = f; (void)g;", FLOAT_ANY);
}

SUITE("range", follows_arithmetic, gives_up_where_values_wrap, knows_ids, learns_from_tests,
      distrusts_tests_that_may_not_hold, classifies_floats)
