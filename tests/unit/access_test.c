// Roots and offsets as access.h finds them, and which pointers may alias.
#include "passes/analysis/dependence.h"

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

static bool may_meet(const Settings *settings, const Access *one, const Access *other) {
    Dependences *dependences =
        dependences_create(cx, settings, node_statement(one->node), TEST_NEVER);
    dependences_tell_lanes_apart(dependences);
    return dependence_in_item(dependences, one, other).verdict != DEPENDENCE_NONE;
}

static void check_pairs(const Settings *settings, const Pair *pairs, size_t count) {
    Text statements = {0};
    for (size_t i = 0; i < count; i++)
        text_printf(cx, &statements, "%s; %s;\n", pairs[i].one, pairs[i].other);
    Accesses found = accesses_in(text_string(&statements));
    ck_assert_uint_eq(found.count, 2 * count);
    for (size_t i = 0; i < found.count; i++)
        ck_assert_msg(may_meet(settings, &found.items[i], &found.items[i ^ 1]) ==
                          pairs[i / 2].may_meet,
                      "%s and %s", pairs[i / 2].one, pairs[i / 2].other);
}

TEST(aliasing) {
    static const Pair PAIRS[] = {
        {"a[0]", "b[1]", true},
        {"a[0]", "r[0]", false},
        {"a[0]", "l[0]", false},
        {"a[0]", "*walker", false},
        {"r[2]", "walker[1]", true},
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
        {"(&s->x)[3]", "s[1].x", true},
        {"q[i].xy", "q[i].hi", false},
        {"q[i].xy", "q[i].odd", true},
        {"q[i].wzyx.x", "q[i].w", true},
        {"s[i].x", "s[i].x", true},
        {"s[i].x", "s[i]", true},
        {"((__global int2 *)a)[0].y", "a[1]", true},
        {"((__global int4 *)s)[0].y", "s[0].y", true},
        {"*(a - 1)", "a[-1]", true},
        {"((__global char *)a + 4)[0]", "a[1]", true},
        {"*(__global int *)((__global char *)a + 4)", "a[1]", true},
        {"*(__global char *)a", "a[0]", true},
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

// The first access of the last statement but one, and the last of the last, in OpenCL C 2.0.
static bool last_two_may_meet(const char *statements) {
    static const char AROUND[] =
        "typedef struct { int m[2]; } Pair; typedef struct { int m[3]; } Triple;\n"
        "typedef union { int u, v; } Either; typedef struct { __global int *p; } Holder;\n"
        "typedef struct { int count, data[1]; } List; __global int all;\n"
        "void bump(void) { all++; } void follow(Holder h) { *h.p = 0; }\n"
        "__kernel void k(__global int *a, __global int *restrict r, __global int *restrict s,\n"
        "                __global Pair *pairs, __global Either *either, __global half *h,\n"
        "                read_write image1d_t one, read_write image1d_t two,\n"
        "                __global List *lists, int n) {";
    renew_context();
    const Node *body =
        translate_with("-cl-std=CL2.0", string_format(cx, "%s %s }", AROUND, statements))
            ->children[FUNCTION_BODY];
    const Accesses firsts = accesses_of(cx, body->children[body->count - 2]);
    const Accesses lasts = accesses_of(cx, body->children[body->count - 1]);
    ck_assert_msg(firsts.count > 0 && lasts.count > 0, "%s", statements);
    return may_meet(&(Settings){0}, &firsts.items[0], &VECTOR_LAST(&lasts));
}

TEST(what_may_meet_in_roundabout_ways) {
    static const char *const CASES[] = {
        "__global int *p = r; p = p - r + s; *p; *s;",
        "__global int *p = r; if (n) p = s; *p; *r;",
        "if (n) r = s; *r; *s;",
        "__global int *p = r, **at = &p; *at = s; *p; *s;",
        "__global int *volatile p = r; *p; p[1];",
        "__global int *p = a + n; n++; p[1]; a[n];",
        "__global int *p = a; a++; p[1]; a[0];",
        "int x, y, *p = n ? &x : &y; x; *p;",
        "__global int *p = a, **at = n ? &p : &a; *at; (ulong)p;",
        "all; *a;",
        "bump(); *a;",
        "Holder held = {a}; follow(held); *a;",
        "HOSTS[0]; *a;",
        "__asm__(\"\"); *a;",
        "write_imagei(one, 0, n); read_imagei(two, 0);",
        "either->u; either->v;",
        "((__global struct { int y; } *)a)->y; ((__global struct { int z; } *)a)->z;",
        "pairs[0].m[1]; pairs[0].m[n];",
        "pairs[1].m[0]; pairs[1];",
        "lists->data[n]; lists[1];",
        "((__global Triple *)pairs)[1]; pairs[2];",
        "vloada_half3(3, h); vload_half(12, h);",
        "vstore4(0, 1, a); a[4];",
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++)
        ck_assert_msg(last_two_may_meet(CASES[i]), "%s", CASES[i]);
}

TEST(a_pointer_that_moves_has_no_offset_from_its_root) {
    Accesses found =
        accesses_in("if (n) b++, moving++; b[1]; __global int *p = a + moving; moving++; p[1];");
    FOR_EACH (access, &found)
        ck_assert(access->address.root && !access->address.offset.is_valid);
}

TEST(an_array_declared_in_a_region_has_no_address_before_it) {
    const Node *cell = accesses_in("int own[2]; own[0];").items[0].node;
    ck_assert(address_is_invariant(cell, node_statement(cell)));
    ck_assert(!address_is_invariant(cell, node_enclosing(cell, NODE_BLOCK)));
}

TEST(a_pointer_variable_is_not_the_root_of_its_own_cell) {
    ck_assert_ptr_null(accesses_in("__global int **at = &b; *at;").items[0].address.root);
}

SUITE("access", aliasing, noalias_parts_arguments_but_not_what_is_derived_from_one,
      offsets_count_elements_of_the_root, what_may_meet_in_roundabout_ways,
      a_pointer_that_moves_has_no_offset_from_its_root,
      an_array_declared_in_a_region_has_no_address_before_it,
      a_pointer_variable_is_not_the_root_of_its_own_cell)
