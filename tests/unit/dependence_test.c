// The dependence analysis: what it can prove, and how its tests read.
#include "passes/analysis/dependence.h"

#include "frontend/support/text.h"
#include "passes/analysis/dependence/solver.h"
#include "tests/unit/support.h"

static const Settings SETTINGS = {0};
static const Node *kernel;

static void given(const char *statements) {
    renew_context();
    kernel = translate(string_format(
        cx,
        "typedef struct { float x, y; int tags[3]; } S; void touch(global int *p) { *p = 0; }\n"
        "kernel void k(global int *a, global int *b, int n, int m, uint u, long w, ulong z,\n"
        "              global S *s, global int4 *v) { %s }",
        statements));
}

static Dependences *about(const Node *region, TestScope scope) {
    return dependences_create(cx, &SETTINGS, region, scope);
}

typedef struct Case {
    Verdict verdict;
    const char *statements;
} Case;

#define X "int x = get_global_id(0); "
#define XY X "int y = get_global_id(1); "
#define LOOP "for (int i = 0; i < n; i++) "
#define INNER "for (int j = 0; j < m; j++) "

TEST(trips_of_the_first_loop) {
    static const Case CASES[] = {
        {DEPENDENCE_NONE, LOOP "a[i] += a[i + n];"},
        {DEPENDENCE_NONE, LOOP "a[2 * i] = a[2 * i + 3];"},
        {DEPENDENCE_NONE, LOOP INNER "a[i * m + j]++;"},
        {DEPENDENCE_NONE, LOOP INNER "a[j * n + i]++;"},
        {DEPENDENCE_NONE, LOOP INNER "a[i * (m + 1) + j]++;"},
        {DEPENDENCE_NONE, LOOP INNER "for (int c = 0; c < u; c++) a[(i * m + j) * (long)u + c]++;"},
        {DEPENDENCE_NONE, LOOP "s[i].x = s[b[0] * 0].y + s[n - i].tags[1];"},
        {DEPENDENCE_NONE, LOOP "vstore4(vload4(i, a), i, a);"},
        {DEPENDENCE_NONE, LOOP "{ int t[2]; t[0] = i; *a++ = t[0]; }"},
        {DEPENDENCE_NONE,
         X "if (x < m) for (int j = x; j < m; j++) {"
           "a[x * m + j] = 0; " LOOP "a[x * m + j]++; a[j * m + x] = a[x * m + j]; }"},
        {DEPENDENCE_TESTED, LOOP "a[i] = b[i];"},
        {DEPENDENCE_TESTED, LOOP "a[i * m] = 0;"},
        {DEPENDENCE_TESTED, LOOP INNER "a[i * 100 + j] = 0;"},
        {DEPENDENCE_TESTED, LOOP "for (int j = 0; j < 8; j++) a[i * m + j] = 0;"},
        {DEPENDENCE_TESTED, "for (uint i = 0; i < u; i++) a[i * u]++;"},
        {DEPENDENCE_TESTED, LOOP "a[i] = a[i + z];"},
        {DEPENDENCE_PERHAPS, LOOP "a[i] = a[i + 1];"},
        {DEPENDENCE_PERHAPS, LOOP "for (int j = 0; j <= m; j++) a[i * m + j]++;"},
        {DEPENDENCE_PERHAPS, LOOP "a[b[i]] = 0;"},
        {DEPENDENCE_PERHAPS, LOOP "touch(a + i);"},
        {DEPENDENCE_PERHAPS, LOOP "v[i].xy = v[0].zw;"},
        {DEPENDENCE_PERHAPS, X LOOP "v[x * n + i + 1] = v[x * n + i + 2];"},
        {DEPENDENCE_PERHAPS, LOOP "vstore4(0, 0, a + 3 * i);"},
        {DEPENDENCE_PERHAPS, "for (uchar i = 0; i < n; i++) a[i]++;"},
        {DEPENDENCE_PERHAPS,
         LOOP "{ int j = b[0]; if (j < 2) { j = b[1]; if (j >= 0) a[2 * i + j]++; } }"},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        given(CASES[i].statements);
        // Only `a` is of interest where `b` gives indices.
        const Settings settings = {.assume_noalias = strstr(CASES[i].statements, "b[0]") != NULL};
        Dependences *dependences =
            dependences_create(cx, &settings, kernel->children[FUNCTION_BODY], TEST_LAUNCH);
        const Verdict verdict =
            dependence_carried(dependences, nth_node(kernel, NODE_FOR, 0)).verdict;
        ck_assert_msg(verdict == CASES[i].verdict, "%d: %s", verdict, CASES[i].statements);
        ck_assert(verdict == DEPENDENCE_PERHAPS ||
                  (verdict == DEPENDENCE_TESTED) == (dependences_test(dependences) != NULL));
    }
}

TEST(lanes_are_apart_on_request) {
    static const Case CASES[] = {{DEPENDENCE_NONE, LOOP "v[i].xy = v[0].zw;"},
                                 {DEPENDENCE_PERHAPS, LOOP "v[i].xy = v[0].yz;"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        given(CASES[i].statements);
        const Node *loop = nth_node(kernel, NODE_FOR, 0);
        Dependences *dependences = about(loop, TEST_NEVER);
        dependences_tell_lanes_apart(dependences);
        ck_assert_int_eq(dependence_carried(dependences, loop).verdict, CASES[i].verdict);
    }
}

#define GLOBAL_BARRIER "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); "
#define LOCAL "local int t[64]; int l = get_local_id(0); "
#define BARRIER "barrier(CLK_LOCAL_MEM_FENCE); "

TEST(races_of_the_first_access_and_the_last) {
    static const Case CASES[] = {
        {DEPENDENCE_NONE, X "a[x]++;"},
        {DEPENDENCE_NONE, "a[get_group_id(0) * get_local_size(0) + get_local_id(0)]++;"},
        {DEPENDENCE_NONE, XY "if (x >= n) return; a[y * n + x]++;"},
        {DEPENDENCE_NONE, XY "a[y * get_global_size(0) + x]++;"},
        {DEPENDENCE_NONE, X "for (int i = x; i < n; i += (int)get_global_size(0)) a[i]++;"},
        {DEPENDENCE_NONE, LOCAL "t[l] = 1; " BARRIER "n = t[63 - l];"},
        {DEPENDENCE_NONE, LOCAL LOOP "{ t[l] = 1; " BARRIER "m = t[63 - l]; " BARRIER "}"},
        {DEPENDENCE_NONE, LOCAL "t[l + l * 0 + get_local_id(1) * get_local_size(0)]++;"},
        {DEPENDENCE_NONE,
         LOCAL "for (int h = 32; h; h /= 2) { if (l < h) t[l] = t[l + h]; " BARRIER "}"},
        {DEPENDENCE_PERHAPS, LOCAL "for (int h = 32; h; h /= 2) { if (l < h) t[l] = t[l + h]; }"},
        {DEPENDENCE_PERHAPS, LOCAL LOOP "{ t[l] = 1; " BARRIER "m = t[63 - l]; }"},
        {DEPENDENCE_PERHAPS, LOCAL "t[l] = 1; if (n) " BARRIER "m = t[63 - l];"},
        {DEPENDENCE_PERHAPS, X "a[x] = 1; " GLOBAL_BARRIER "n = a[x + 1];"},
        {DEPENDENCE_PERHAPS, XY "a[y * n + x]++;"},
        {DEPENDENCE_PERHAPS, XY "a[x] = y;"},
        {DEPENDENCE_PERHAPS, "a[get_local_id(0)]++;"},
        {DEPENDENCE_PERHAPS, "a[get_group_id(0) * 64 + get_local_id(0)]++;"},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        given(CASES[i].statements);
        const Node *body = kernel->children[FUNCTION_BODY];
        const Accesses accesses = accesses_of(cx, body);
        const Dependence race =
            dependence_race(about(body, TEST_NEVER), accesses.items, &VECTOR_LAST(&accesses));
        ck_assert_msg(race.verdict == CASES[i].verdict, "%s", CASES[i].statements);
    }
}

// The last statement is the test that keeps `a` apart from `b` in the whole launch.
TEST(tests_for_the_whole_launch) {
    static const char *const KERNELS[] = {
        X
        "if (x < n) " INNER "a[x] += b[x * m + j];"
        "((size_t)b - (size_t)a) / 4 >= (size_t)n && ((size_t)a - (size_t)b) / 4 >= (ulong)m * n;",
        X "if (x >= n) return; a += x * m; b += x * m; " INNER "a[j] = b[j];"
          "((size_t)b - (size_t)a) / 4 >= (ulong)m * n && ((size_t)a - (size_t)b) / 4 >= (ulong)m "
          "* n;",
        "a[get_global_id(0)] = *b;"
        "((size_t)b - (size_t)a) / 4 >= get_global_offset(0) + get_global_size(0) &&"
        "(size_t)a - (size_t)b >= 4;",
        "for (long i = 0; i < w; i++) a[0] += b[i];"
        "(size_t)b - (size_t)a >= 4 && ((size_t)a - (size_t)b) / 4 >= (ulong)w;",
        "for (long i = 0; i < w; i++) " INNER "a[0] += b[i * m + j];"
        "(ulong)m < 134217728 && (ulong)w < 134217728 && (size_t)b - (size_t)a >= 4 &&"
        "((size_t)a - (size_t)b) / 4 >= (ulong)m * (ulong)w;",
    };
    for (size_t i = 0; i < LENGTH_OF(KERNELS); i++) {
        given(KERNELS[i]);
        const Node *body = kernel->children[FUNCTION_BODY];
        Dependences *dependences = about(body, TEST_LAUNCH);
        const Symbol *root = function_parameters(cx, kernel).items[0]->symbol;
        ck_assert_int_eq(dependence_between_roots(dependences, root).verdict, DEPENDENCE_TESTED);
        ck_assert_msg(
            node_equal(dependences_test(dependences), statement_final(body)->children[OPERAND]),
            "%s", KERNELS[i]);
    }
}

TEST(the_solver_knows_integers_and_gives_up_quietly) {
    // 1 <= 4x - 8y <= 3, and then 1 <= 4x - 8y <= 4.
    int64_t entries[] = {-1, 4, -8, 3, -4, 8};
    ck_assert(solver_refutes(cx, &(Inequalities){2, 3, entries}));
    entries[3] = 4;
    ck_assert(!solver_refutes(cx, &(Inequalities){2, 3, entries}));
    // -1 >= 0 among more rows than it may allocate.
    const Inequalities huge = {2000, 2000, NEW_ARRAY(cx, int64_t, 2000 * 2000)};
    huge.entries[0] = -1;
    ck_assert(!solver_refutes(cx, &huge));
}

SUITE("dependence", trips_of_the_first_loop, lanes_are_apart_on_request,
      races_of_the_first_access_and_the_last, tests_for_the_whole_launch,
      the_solver_knows_integers_and_gives_up_quietly)
