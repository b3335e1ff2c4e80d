// Polynomials: what is seen through, when two atoms are one value, and the way back to text.
#include "passes/analysis/polynomial.h"
#include "tests/unit/support.h"

#include "frontend/support/text.h"

static const Node *function;

// The body passes the expressions under test to `see`.
static void given(const char *body) {
    function = translate(string_format(cx,
                                       "void see(long v); int other(void);\n"
                                       "kernel void k(global int *p, int x, int y, int pitch, "
                                       "uint u, uchar c) { %s }",
                                       body));
}

static const Node *seen(size_t index) {
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_CALL && name_is(node->children[0]->name, "see") && index-- == 0)
            return node->children[1];
    ck_abort_msg("too few calls");
}

static Polynomial read_seen(size_t index, unsigned flags) {
    return polynomial_of(cx, seen(index), flags);
}

static bool are_equal(size_t left, size_t right, unsigned flags) {
    return polynomial_equal(read_seen(left, flags), read_seen(right, flags));
}

TEST(expands_products_shifts_and_mad24) {
    given("see(mad24(y + 1, pitch, x << 2)); see(4 * x + pitch + pitch * y - 7); see(x * 1.0f);");
    int64_t difference = 0;
    ck_assert(polynomial_difference(read_seen(0, 0), read_seen(1, 0), &difference));
    ck_assert_int_eq(difference, 7);
    ck_assert(read_seen(0, 0).may_wrap);
    ck_assert(!read_seen(1, 0).may_wrap);
    ck_assert(!read_seen(2, 0).is_valid);
}

TEST(stops_at_conversions_that_can_change_the_value) {
    given("see((uchar)(x + 1)); see((long)(u + 1)); see((long)u + 1); see((long)(x + 1));"
          "see(x + 1); see((int)get_global_id(0)); see(get_global_id(0));");
    ck_assert(!are_equal(0, 4, POLYNOMIAL_INDEX));
    ck_assert(!are_equal(1, 2, 0));
    ck_assert(are_equal(1, 2, POLYNOMIAL_NO_WRAP));
    ck_assert(are_equal(3, 4, 0));
    ck_assert(are_equal(5, 6, 0));
}

TEST(takes_a_huge_unsigned_addend_as_negative) {
    given("see(u + 0xFFFFFFFFu); see(u - 1);");
    ck_assert(are_equal(0, 1, POLYNOMIAL_INDEX));
}

TEST(looks_through_a_variable_only_while_its_operands_stand_still) {
    given("int a = y + 1, b = x + 1, m = p[0]; uchar n = y; x++;"
          "see(a); see(y + 1); see(b); see(x + 1); see(m); see(p[0]); see(n); see(y);"
          "for (int i = 0; i < 4; i++) { int j = i + 2; see(j); see(i + 2); }");
    ck_assert(are_equal(0, 1, POLYNOMIAL_INDEX));
    ck_assert(!are_equal(0, 1, 0));
    ck_assert(!are_equal(2, 3, POLYNOMIAL_INDEX));
    ck_assert(!are_equal(4, 5, POLYNOMIAL_INDEX));
    ck_assert(!are_equal(6, 7, POLYNOMIAL_INDEX));
    ck_assert(are_equal(8, 9, POLYNOMIAL_INDEX));
    ck_assert(polynomial_is_stable(read_seen(0, POLYNOMIAL_INDEX)));
    ck_assert(!polynomial_is_stable(read_seen(8, POLYNOMIAL_INDEX)));
}

TEST(does_not_look_through_a_declaration_that_a_goto_may_skip) {
    given("again:; int a = other(); if (x) goto use; int b = a + 1; use: see(b); see(a + 1);"
          "if (other()) goto again;");
    ck_assert(!are_equal(0, 1, POLYNOMIAL_INDEX));
}

TEST(tells_atoms_apart_by_binding_and_by_effect) {
    given("see(x / 4); see((x) / 4); { int x = other(); see(x / 4); } see(p[x]); see(p[x]);"
          "see(get_local_id(0)); see(get_local_id(1));");
    ck_assert(are_equal(0, 1, 0));
    ck_assert(!are_equal(0, 2, 0));
    ck_assert(!are_equal(3, 4, 0));
    ck_assert(!are_equal(5, 6, 0));
    ck_assert(polynomial_is_visible(cx, read_seen(0, 0), seen(1)));
    ck_assert(!polynomial_is_visible(cx, read_seen(0, 0), seen(2)));
}

TEST(splits_substitutes_and_divides) {
    given("see(y * pitch + x); see(y); see(pitch); see(x); see(y * y); see(x + 1);"
          "see(x * x + 2 * x + 1); see(4 * x + 8); see(x + 2);");
    Atom y = atom_of(seen(1));
    Polynomial coefficient, rest;
    ck_assert(polynomial_split(cx, read_seen(0, 0), y, &coefficient, &rest));
    ck_assert(polynomial_equal(coefficient, read_seen(2, 0)));
    ck_assert(polynomial_equal(rest, read_seen(3, 0)));
    ck_assert(!polynomial_split(cx, read_seen(4, 0), y, NULL, NULL));
    ck_assert(polynomial_equal(polynomial_substitute(cx, read_seen(4, 0), y, read_seen(5, 0)),
                               read_seen(6, 0)));
    ck_assert(polynomial_equal(polynomial_divide(cx, read_seen(7, 0), 4), read_seen(8, 0)));
    ck_assert(!polynomial_divide(cx, read_seen(7, 0), 8).is_valid);
}

TEST(builds_what_a_person_would_write) {
    given("see(-x + (y + 1) * pitch - pitch - 1); see(y * pitch - x - 1); see(c - 1 + 4 - 2 * c);"
          "see(3 - c); see(x << 4);");
    const Type *type = type_basic(TYPE_INT);
    ck_assert(node_equal(polynomial_build(cx, read_seen(0, 0), type), seen(1)));
    ck_assert(node_equal(polynomial_build(cx, read_seen(2, 0), type), seen(3)));
    ck_assert_ptr_null(polynomial_build(cx, read_seen(4, 0), type));
}

TEST(stays_quick_and_finite_on_chains_that_double) {
    Text body = {0};
    text_put(cx, &body, "long v0 = x;");
    for (int i = 1; i <= 100; i++)
        text_printf(cx, &body, "long v%d = v%d + v%d;", i, i - 1, i - 1);
    given(string_format(cx, "%s see(v100);", body.bytes));
    ck_assert(read_seen(0, POLYNOMIAL_INDEX).is_valid);
    Polynomial huge = polynomial_constant(INT64_C(1) << 40);
    ck_assert(!polynomial_multiply(cx, huge, huge).is_valid);
}

SUITE("polynomial", expands_products_shifts_and_mad24,
      stops_at_conversions_that_can_change_the_value, takes_a_huge_unsigned_addend_as_negative,
      looks_through_a_variable_only_while_its_operands_stand_still,
      does_not_look_through_a_declaration_that_a_goto_may_skip,
      tells_atoms_apart_by_binding_and_by_effect, splits_substitutes_and_divides,
      builds_what_a_person_would_write, stays_quick_and_finite_on_chains_that_double)
