// Which accesses a test before a loop can cover, and how that test reads.
#include "passes/rewrite/overlap.h"

#include "frontend/sema/form.h"
#include "frontend/support/text.h"
#include "tests/unit/support.h"

// The test for the kernel's first loop or else statement, with each access paired with itself; or
// NULL.
static Node *test_for(const char *statements) {
    renew_context();
    const Node *kernel = translate(
        string_format(cx,
                      "typedef struct { int m; } S; void touch(global int *p) { *p = 0; }\n"
                      "kernel void k( global int *a, global int4 *v, global S *s,\n"
                      "              int n, int m, uint u, long w) { %s }",
                      statements));
    const Node *region =
        nth_node(kernel, node_holds(kernel, NODE_FOR) ? NODE_FOR : NODE_EXPRESSION, 0);

    Overlap overlap = {.cx = cx, .ranges = ranges_create(cx, kernel), .region = region};
    const Accesses accesses = accesses_of(cx, region);
    FOR_EACH (access, &accesses)
        if (overlap_require(&overlap, access, access))
            return NULL;
    Guard guard = {0};
    overlap_guard(&overlap, &guard);
    return guard_build(cx, &guard);
}

TEST(reaches_that_cannot_be_told) {
    static const char *const LOOPS[] = {
        "for (int i = 0; i < n; i++) touch(a);",
        "for (int i = 0; i < n; i++) vstore4(0, 1, a);",
        "m ? a[n / m] : 0;",
        "for (uint i = 0; i < 0xE0000000u; i += 0x60000000) a[i];",
        "for (int i = 0; i < n; i++) *a = i, a++;",
        "for (int i = 0; i < n; i++) { global int *p = a + (i & 3) * m; p[i]; }",
        "for (int i = 0; i < n; i++) a[i * 0x100000000L];",
        "for (int i = 0; i < n; i++) if (m) a[mul24(i, 2)];",
        "for (ulong i = 0; i < 9; i++) if (m) a[i];",
        "for (uint i = 0; i < w; i++) a[i];",
        "for (int i = 0; i < u; i++) if (m) a[i];",
        "for (int i = 0; a[i], i < n; i++);",
        "for (int i = 0; i < n; i++) a[n / m];",
        "for (int i = 0; i < n; i++) if (m) for (int j = 0; j < n / m; j++) a[j];",
        "for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) a[j];",
        "for (int i = 0; i < n; i++) for (int j = i; j < n; j++) a[j];",
        "for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) if (m) a[j + n / m];",
        "int step = m; { int m = 0; for (int i = 0; i < n; i++) a[i * step]; }",
        "for (int i = 0; i < n; i++) a[0], a[n], a[m], a[u], a[w], a[-n], a[-m], a[-u], a[-w];",
    };
    for (size_t i = 0; i < LENGTH_OF(LOOPS); i++)
        ck_assert_msg(!test_for(LOOPS[i]), "%s", LOOPS[i]);
}

// The statement after each loop is a part that its test must have.
TEST(parts_of_the_test) {
    static const char *const LOOPS[] = {
        "for (int i = 0; i < n; i++) a[i], a[i - 2]; &a[0 - 2];",
        "for (int i = 0; i < n; i++) v[i][m]; &v[n - 1];",
        "for (int i = 0; i < n; i++) s[i].m; &s[n - 1] + 1;",
        "for (int i = 0; i < n; i++) a[i * w]; w >= 0;",
        ("for (int i = 0; i < n; i++) { a[i]; if (m) a[i + 1]; } (size_t)&a[(long)0 + 1] <= "
         "(size_t)&a[(long)(n - 1) + 1];"),
    };
    for (size_t i = 0; i < LENGTH_OF(LOOPS); i++) {
        const Node *test = test_for(LOOPS[i]);
        const Node *kernel = cx->unit->children[cx->unit->count - 1];
        const Node *part = statement_final(kernel->children[FUNCTION_BODY])->children[OPERAND];
        bool is_found = false;
        FOR_EACH_NODE (node, test)
            is_found |= node_equal(node, part);
        ck_assert_msg(is_found, "%s", LOOPS[i]);
    }
}

SUITE("overlap", reaches_that_cannot_be_told, parts_of_the_test)
