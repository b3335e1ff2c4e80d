// The affine analysis: which value reaches a use, addresses in bytes, and where a proviso is due.
#include "passes/analysis/affine.h"
#include "tests/unit/support.h"

#include "frontend/support/text.h"

typedef struct Pair {
    const char *statements; // with SEE(a, b) where the two are compared
    bool are_equal;
} Pair;

static const char PRELUDE[] =
    "#define SEE(a, b) ((void)((a), (b)))\n"
    "struct S { char tag; int m[3]; double d; }; int other(void);\n"
    "int at(int x, int y, int w) { int row = y * w; row += x; return row; }\n"
    "global int *row_of(global int *p, int y) { p += 8 * y; return p; }\n"
    "int either(int x) { if (x) return 0; return x; }\n"
    "int loaded(global int *p) { int v = *p; return v; }\n";

static const Node *comparison_in(const char *statements) {
    renew_context();
    const Node *function = translate(string_format(
        cx, "%s kernel void k(global int *p, global struct S *s, int x, int y, int w, uint u) {%s}",
        PRELUDE, statements));
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_CAST && node->type->kind == TYPE_VOID)
            return node_strip(node->children[CAST_OPERAND]);
    ck_abort_msg("nothing to see");
}

static void check_pairs(const Pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Node *both = comparison_in(pairs[i].statements);
        const Polynomial left = affine_of(cx, both->children[LEFT]).value;
        const Polynomial right = affine_of(cx, both->children[RIGHT]).value;
        ck_assert_msg(left.is_valid && polynomial_equal(left, right) == pairs[i].are_equal, "%s",
                      pairs[i].statements);
    }
}

TEST(follows_assignments) {
    static const Pair PAIRS[] = {
        {"int i = x; i += y; i++; i *= 4; SEE(i, 4 * (x + y + 1));", true},
        {"int i; { i = x, i <<= 1; } if (y) SEE(i, 2 * x);", true},
        {"int i = x; if (y) i = 0; else SEE(i, x);", true},
        {"int i = x; SEE(i, x); i = 0;", true},
        {"int i = x; p[i++] = 0; SEE(i, x + 1);", true},
        {"int i = x; if (y) i = 0; SEE(i, x);", false},
        {"int i = x; if (y) i = 0; SEE(i, 0);", false},
        {"int i = x; y && (i = 0); SEE(i, 0);", false},
        {"int i = x; x++; SEE(i, x);", false},
        {"int i = x; while (other()) { SEE(i, x); i = 0; }", false},
        {"int i = x; while (other()) { SEE(i, x); x++; }", false},
        {"int i = x; while (other()) i = 0; SEE(i, 0);", false},
        {"int i = x; switch (y) { case 0: i = 0; case 1:; SEE(i, 0); }", false},
        {"int i = x; again: SEE(i, x); i++; if (other()) goto again;", false},
        {"int i = x, *to = &i; *to = 0; SEE(i, x);", false},
        {"int i = x; i = (i++, 5); SEE(i, x + 1);", false},
        {"short i = 32767; i++; SEE(i, 32768);", false},
    };
    check_pairs(PAIRS, LENGTH_OF(PAIRS));
}

TEST(follows_induction_variables) {
    static const Pair PAIRS[] = {
        {"int i = x; for (int k = 1; k < y; k++) { SEE(i, x + (k - 1) * w); i += w; }", true},
        {"int i = x; for (int k = 0; k < y; k += 2) { i += 4; SEE(i, x + 2 * k + 4); }", true},
        {"for (int k = y, i = 0; k > 0; k--, i++) SEE(i, y - k);", true},
        {"global int *q = p; for (uint k = 0; k < u; k++) { *q++ = 0; SEE(q, p + k + 1); }", true},
        {"int i = 0; for (int k = 0; k < y; k++) { SEE(i, k); if (w) i++; }", false},
        {"int i = 0; for (int k = 0; k < y; k++) { SEE(i, k); if (w) continue; i++; }", false},
        {"int i = 0; for (int k = 0; k < y; k++) { SEE(i, k * w); i += w; w++; }", false},
        {"int i = 0; for (int k = 0; k < y; k++) { SEE(i, k * k); i += k; }", false},
        {"int i = 0; for (uchar k = 0; k < y; k++) { SEE(i, k); i++; }", false},
        {"int i = 0, k = 0; while (k < y) { i++; k++; } SEE(i, k - 1);", false},
        {"int i = 0; while (other()) for (int k = 0; k < y; k++) { SEE(i, k); i++; }", false},
    };
    check_pairs(PAIRS, LENGTH_OF(PAIRS));
}

TEST(counts_addresses_in_bytes) {
    static const Pair PAIRS[] = {
        {"SEE((global char *)p + mad24(x, 4, 8), &p[x + 2]);", true},
        {"SEE(&s[x].m[1], (global char *)s + 24 * x + 8);", true},
        {"SEE(&s->d, (global double *)s + 2);", true},
        {"local float tile[4][8]; SEE(&tile[y][x], tile[0] + 8 * y + x);", true},
        {"global int *start = p; p += y * w; SEE(p + x, start + (y * w + x));", true},
        {"global int *start = p; if (y) p++; SEE(p, start);", false},
        {"SEE(&p, p);", false},
    };
    check_pairs(PAIRS, LENGTH_OF(PAIRS));
}

TEST(looks_into_helpers) {
    static const Pair PAIRS[] = {
        {"SEE(at(y, x + 1, w), x * w + w + y);", true},
        {"SEE(row_of(p + 1, x), p + 8 * x + 1);", true},
        {"SEE(either(x), x);", false},
        {"SEE(loaded(p), loaded(p));", false},
    };
    check_pairs(PAIRS, LENGTH_OF(PAIRS));
}

static Provisos provisos_of(const char *expression) {
    const Node *both = comparison_in(string_format(first_cx, "SEE(%s, 0);", expression));
    return affine_of(cx, both->children[LEFT]).provisos;
}

TEST(proves_what_cannot_wrap) {
    static const char *const EXACT[] = {
        "p + (y * w + x)",
        "p + get_global_id(0) * w",
        "p + ((uint)get_global_id(0) + 8)",
        "(int)(get_group_id(0) * get_local_size(0) + get_local_id(0))",
        "mul24((uchar)x, 300)",
    };
    for (size_t i = 0; i < LENGTH_OF(EXACT); i++)
        ck_assert_msg(provisos_of(EXACT[i]).count == 0, "%s", EXACT[i]);
}

TEST(names_what_may_wrap) {
    Provisos provisos = provisos_of("p + ((uint)get_global_id(0) + u)");
    ck_assert_uint_eq(provisos.count, 1);
    ck_assert_int_eq(provisos.items[0].range.most, UINT32_MAX);
    ck_assert_uint_eq(provisos.items[0].value.count, 2);
    provisos = provisos_of("p + (int)(get_global_id(0) + x)");
    ck_assert_uint_eq(provisos.count, 1);
    ck_assert_int_eq(provisos.items[0].range.least, INT32_MIN);
    provisos = provisos_of("mul24(x, 4)");
    ck_assert_ptr_null(provisos.items[0].modulus);
    ck_assert_int_eq(provisos.items[0].range.most, (1 << 23) - 1);
    ck_assert_uint_eq(provisos_of("at(u + 1, 0, 0)").count, 1);
}

SUITE("affine", follows_assignments, follows_induction_variables, counts_addresses_in_bytes,
      looks_into_helpers, proves_what_cannot_wrap, names_what_may_wrap)
