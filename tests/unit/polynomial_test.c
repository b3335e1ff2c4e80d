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
    ck_assert(
        polynomial_difference(read_seen(0, POLYNOMIAL_NO_WRAP), read_seen(1, 0), &difference));
    ck_assert_int_eq(difference, 7);
    ck_assert_int_eq(read_seen(0, 0).terms->atoms[0]->kind, ATOM_OPAQUE);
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

typedef struct Unequal {
    const char *before, *one, *other;
} Unequal;

// With `may_wrap`, it is enough that the first is marked as equal only modulo its type.
static void check_unequal(const Unequal *cases, size_t count, unsigned flags, bool may_wrap) {
    for (size_t i = 0; i < count; i++) {
        renew_context();
        given(string_format(cx, "%s see(%s); see(%s);", cases[i].before, cases[i].one,
                            cases[i].other));
        Polynomial one = read_seen(0, flags);
        ck_assert_msg(one.is_valid && ((may_wrap && one.may_wrap) || !are_equal(0, 1, flags)),
                      "%s and %s", cases[i].one, cases[i].other);
    }
}

TEST(values_that_differ_even_as_indices) {
    static const Unequal CASES[] = {
        {"volatile int v;", "v", "v"},
        {"volatile constant int *v;", "v[0]", "v[0]"},
        {"", "*p", "*p"},
        {"", "++x", "++x"},
        {"", "--x", "--x"},
        {"global struct { int m; } *s;", "s->m", "s->m"},
        {"", "atomic_inc(p)", "atomic_inc(p)"},
        {"", "get_local_id(x)", "get_local_id(y)"},
        {"", "get_local_id(0)", "get_group_id(0)"},
        {"", "(bool)x", "x"},
        {"", "(bool)2", "2"},
        {"", "x << 32", "x * 4294967296"},
        {"volatile int v = x;", "v", "x"},
        {"int *at = &x, a = x; *at = 0;", "a", "x"},
    };
    check_unequal(CASES, LENGTH_OF(CASES), POLYNOMIAL_INDEX, false);
}

TEST(values_that_a_conversion_may_change) {
    static const Unequal CASES[] = {
        {"long w;", "(int)w", "w"},
        {"long w;", "(ptrdiff_t)w", "w"},
        {"", "(int)u", "u"},
        {"", "(ulong)x", "x"},
        {"", "(long)(ushort)(char)c", "(char)c"},
        {"", "(long)(uint)x", "x"},
        {"", "(ulong)(x - x - 1)", "-1"},
        {"ulong w;", "(ulong)(uint)w", "w"},
        {"", "(char)get_global_id(0)", "get_global_id(0)"},
        {"ulong w;", "(uint)w", "w"},
        {"", "(int)(get_global_id(0) + 9)", "get_global_id(0) + 9"},
        {"", "(int)(get_global_id(0) * 2)", "get_global_id(0) * 2"},
        {"", "(int)(get_global_id(0) * get_global_id(1))", "get_global_id(0) * get_global_id(1)"},
        {"", "(int)(get_global_id(0) + get_global_id(1))", "get_global_id(0) + get_global_id(1)"},
    };
    check_unequal(CASES, LENGTH_OF(CASES), 0, true);
}

TEST(conversions_that_are_atoms) {
    static const Unequal CASES[] = {
        {"char s;", "(uchar)s", "s"},
        {"enum E { A };", "(enum E)c", "c"},
        {"enum E { A };", "(enum E)u", "u"},
        {"enum E { A };", "(enum E)(x - x + 300)", "300"},
    };
    check_unequal(CASES, LENGTH_OF(CASES), 0, false);
}

TEST(shifts_and_products_that_leave_the_type_are_atoms) {
    given("long w; see(u * 65536 * 65536); see(x << -64); see(w << 64);");
    for (size_t i = 0; i < 3; i++)
        ck_assert_int_eq(read_seen(i, 0).terms->atoms[0]->kind, ATOM_OPAQUE);
}

TEST(a_variable_with_very_many_uses_may_change) {
    Text uses = {0};
    for (int i = 0; i < 300; i++)
        text_put(cx, &uses, "x;");
    given(string_format(cx, "x++; %s { int a = x; see(a); see(x); see(x / 2); }", uses.bytes));
    ck_assert(!are_equal(0, 1, POLYNOMIAL_INDEX));
    ck_assert(!polynomial_is_stable(read_seen(2, 0)));
}

TEST(results_that_grow_too_large_are_not_valid) {
    given("see(x); see(x * x * x);");
    const Polynomial x = read_seen(0, 0), cube = read_seen(1, 0);
    const Polynomial large = polynomial_scale(cx, x, INT64_C(1) << 61);
    ck_assert(large.is_valid && !polynomial_add(cx, large, large).is_valid);
    ck_assert(!polynomial_scale(cx, large, 2).is_valid);
    ck_assert(!polynomial_multiply(cx, cube, cube).is_valid);
    ck_assert(!polynomial_substitute(cx, cube, atom_of(seen(0)), cube).is_valid);
    Polynomial sum = x;
    for (int i = 0; i < 40; i++)
        sum = polynomial_add(cx, sum, polynomial_atom(cx, atom_query(QUERY_LOCAL_ID, i)));
    ck_assert(!sum.is_valid);
}

TEST(builds_only_in_a_type_that_holds_the_result) {
    given(
        "see(x); see(x * (long)y); see((long)x * y); see(2 * (long)x); see(x + u); see(x + (int)u);"
        "{ int x; see(0); }");
    const Type *narrow = type_basic(TYPE_INT), *wide = type_basic(TYPE_LONG);
    const Polynomial x = read_seen(0, 0);
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        const Polynomial large = polynomial_scale(cx, x, sign * (INT64_C(1) << 32));
        ck_assert(!polynomial_build(cx, large, narrow) &&
                  !polynomial_build(cx, large, type_size_t()));
        ck_assert_ptr_nonnull(polynomial_build(cx, large, wide));
    }
    ck_assert(node_equal(polynomial_build(cx, read_seen(1, 0), wide), seen(2)));
    ck_assert(node_equal(polynomial_build(cx, polynomial_scale(cx, x, 2), wide), seen(3)));
    ck_assert(node_equal(polynomial_build(cx, read_seen(4, POLYNOMIAL_INDEX), narrow), seen(5)));
    ck_assert(!polynomial_is_visible(cx, x, seen(6)));
}

SUITE("polynomial", expands_products_shifts_and_mad24,
      stops_at_conversions_that_can_change_the_value, takes_a_huge_unsigned_addend_as_negative,
      looks_through_a_variable_only_while_its_operands_stand_still,
      does_not_look_through_a_declaration_that_a_goto_may_skip,
      tells_atoms_apart_by_binding_and_by_effect, splits_substitutes_and_divides,
      builds_what_a_person_would_write, stays_quick_and_finite_on_chains_that_double,
      values_that_differ_even_as_indices, values_that_a_conversion_may_change,
      conversions_that_are_atoms, shifts_and_products_that_leave_the_type_are_atoms,
      a_variable_with_very_many_uses_may_change, results_that_grow_too_large_are_not_valid,
      builds_only_in_a_type_that_holds_the_result)
