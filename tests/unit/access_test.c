// Roots, offsets and aliasing, as access.h finds them.
#include "passes/analysis/access.h"

#include "tests/unit/support.h"

typedef struct Pair {
    const char *one, *other;
    bool may_meet;
} Pair;

static const char PRELUDE[] =
    "typedef struct { int x, y; union { int u, v; }; } S;\n"
    "void touch(__global int *p) { *p = 0; }\n"
    "__kernel void k(__global int *a, __global int *b, __global int *restrict r, __local int *l,\n"
    "                __global S *s, __global int4 *q, int n) {\n"
    "    __local int tile[4][8], other[8];\n"
    "    int i = get_global_id(0), moving = 0;\n"
    "    __global int *row = a + i * n, *walker = r, *either = n ? r : b;\n"
    "    moving++, walker++;\n";

static Accesses accesses_in(const char *statements) {
    const Node *kernel = translate(string_format(cx, "%s { %s } }", PRELUDE, statements));
    return accesses_of(cx, nth_node(kernel, NODE_BLOCK, 1));
}

static void check_pairs(const Settings *settings, const Pair *pairs, size_t count) {
    Text statements = {0};
    for (size_t i = 0; i < count; i++)
        text_printf(cx, &statements, "%s; %s;\n", pairs[i].one, pairs[i].other);
    Accesses found = accesses_in(text_string(&statements));
    ck_assert_uint_eq(found.count, 2 * count);
    for (size_t i = 0; i < found.count; i++)
        ck_assert_msg(access_may_meet(settings, &found.items[i], &found.items[i ^ 1]) ==
                          pairs[i / 2].may_meet,
                      "%s and %s", pairs[i / 2].one, pairs[i / 2].other);
}

TEST(aliasing) {
    static const Pair PAIRS[] = {
        {"a[0]", "b[1]", true},
        {"a[0]", "r[0]", false},
        {"a[0]", "l[0]", false},
        {"a[0]", "*walker", false},
        {"r[0]", "walker[1]", true},
        {"r[0]", "either[1]", true},
        {"tile[0][0]", "other[0]", false},
        {"tile[0][0]", "l[0]", false},
        {"tile[1][0]", "tile[0][i]", true},
        {"a[i]", "a[i + 1]", false},
        {"a[moving]", "a[moving + 1]", false},
        {"walker[0]", "walker[1]", false},
        {"row[1]", "a[n * i + 1]", true},
        {"row[1]", "*(a + n * i)", false},
        {"vload4(i, a)", "a[4 * i + 3]", true},
        {"vload4(i, a)", "a[4 * i + 4]", false},
        {"((__global int2 *)a)[1]", "a[3]", true},
        {"((__global int2 *)a)[1]", "a[1]", false},
        {"((__global char *)a)[4]", "a[1]", true},
        {"s[i].x", "s[i].y", false},
        {"s->u", "s->v", true},
        {"(&s->x)[4]", "s[1].x", true},
        {"q[i].xy", "q[i].hi", false},
        {"q[i].xy", "q[i].odd", true},
        {"touch(a)", "a[9]", true},
        {"touch(a)", "r[0]", false},
    };
    check_pairs(&(Settings){0}, PAIRS, LENGTH_OF(PAIRS));
}

TEST(noalias_parts_arguments_but_not_what_is_derived_from_one) {
    static const Pair PAIRS[] = {
        {"a[0]", "b[0]", false}, {"a[0]", "row[0]", true}, {"b[0]", "*either", true}};
    check_pairs(&(Settings){.assume_noalias = true}, PAIRS, LENGTH_OF(PAIRS));
}

TEST(offsets_count_elements_of_the_root) {
    Accesses found = accesses_in("tile[2][3] += *&other[5]; &a[0]; sizeof a[0];");
    ck_assert_uint_eq(found.count, 2);
    const Access *store = &found.items[0], *load = &found.items[1];
    int64_t offset;
    ck_assert(store->reads && store->writes && store->space == SPACE_LOCAL);
    ck_assert_str_eq(store->address.root->name->text, "tile");
    ck_assert(polynomial_is_constant(store->address.offset, &offset) && offset == 19);
    ck_assert(load->reads && !load->writes);
    ck_assert(polynomial_is_constant(load->address.offset, &offset) && offset == 5);
}

SUITE("access", aliasing, noalias_parts_arguments_but_not_what_is_derived_from_one,
      offsets_count_elements_of_the_root)
