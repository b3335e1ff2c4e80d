// Which kernels a preset may change among barriers. Kernels are written with macros: B is a
// barrier, D a test that differs between work-items, and N a loop of unknown trips.
#include "passes/analysis/pocl/cases.h"
#include "passes/analysis/pocl/dead_end.h"
#include "passes/analysis/pocl/regular.h"
#include "tests/unit/support.h"

static const Node *kernel_with(const char *body) {
    renew_context();
    return translate(string_format(cx,
                                   "#define B barrier(CLK_LOCAL_MEM_FENCE);\n"
                                   "#define D if (x < n) p[x] = 1;\n"
                                   "#define N for (int i = 0; i < n; i++)\n"
                                   "void store(global int *p, int x, int n) { D }\n"
                                   "void repeat(global int *p, int x, int n) { N p[x]++; }\n"
                                   "kernel void k(global int *p, global float *f, int n) {\n"
                                   "    int x = get_local_id(0); %s }",
                                   body));
}

static void expect(bool is_regular, const char *body) {
    const Node *kernel = kernel_with(body);
    ck_assert_msg(regular_among_barriers(cx, kernel) == is_regular, "%s", body);
}

static void expect_nesting(bool is_regular, const char *body) {
    const Node *kernel = kernel_with(body);
    ck_assert_msg(regular_nesting(cx, kernel) == is_regular, "%s", body);
}

TEST(accepts_any_test_where_none_chooses_a_barrier) {
    expect(true, "D B D store(p, x, n);");
    expect(true, "for (int s = 8; s > 0; s /= 2) { D B } D");
    expect(true, "B for (int j = 0; j < 300; j++) p[x] += j; D");
}

TEST(accepts_any_choice_where_work_items_never_part) {
    expect(true, "N { p[x] = i; B if (n > 4) p[x + 64] = p[i]; B }");
    expect(true, "if (n < 0) return; B N f[x] = rsqrt(f[x]);");
}

TEST(refuses_a_choice_beside_a_parting) {
    expect(false, "N { B } D");
    expect(false, "D B N p[x]++;");
    expect(false, "if (n < 0) return; B p[x] = x < 4 ? p[0] : 1;");
    expect(false, "B for (int j = 0; j < 300; j++) D");
    expect(false, "B _Pragma(\"unroll\") for (int j = 0; j < 9000; j++) D");
    expect(false, "B for (int j = x; j < 64; j += 16) p[j] = 1;");
}

TEST(refuses_a_value_that_two_tests_may_choose_before_a_barrier) {
    expect(true, "int v = x < n ? p[x] : 0; B p[x] = v;");
    expect(true, "int v = p[x]; D D B p[x] = v;");
    expect(true, "D int v = x < n ? 1 : 2; p[x] = v; B");
    expect(false, "D int v = x < n ? 1 : 2; B p[x] = v;");
    expect(false, "int v = 0; if (x < n) v = p[x]; D B p[x] = v;");
    expect(false, "int v = 0; if (n > 0 && x < 4) v = 1; B p[x] = v;");
    expect(false, "B D D int v = p[x]; for (int j = 0; j < 300; j++) p[x] += v;");
    expect(false, "int v = 0; for (int j = 0; j < 9; j++) { p[x] = v; B D D v = p[x]; B }");
    expect(false, "int v[2] = {0}, *q = v; D D q[n] = x; B p[x] = v[0];");
    expect(false, "for (int j = 0; j < 9; j++) { B D }");
}

TEST(counts_what_llvm_may_make_a_branch_of) {
    expect(false, "N { B } p[x] *= p[x] < n;");
    expect(false, "bool is = true; B N is = p[x + i]; p[x] = n * is;");
    expect(false, "int v = 1; B N v = p[x + i]; p[x] = n * (v & 1);");
    expect(false, "int v = 1; if (n) v = p[x]; v = n * (v >> 31); B p[x] = v;");
    expect(true, "const int row = x / 8; B N p[row + x % 8 * 64] += i / 2;");
}

static void expect_odd(bool has_oddity, bool has_cases, const char *body) {
    const Node *kernel = kernel_with(body);
    ck_assert_msg(regular_has_oddity(cx, kernel) == has_oddity, "%s", body);
    ck_assert_msg(cases_may_form_switch(cx, kernel) == has_cases, "%s", body);
}

TEST(refuses_switches_and_private_pointers) {
    expect_odd(true, false, "B switch (n & 1) { case 0: p[x] = 1; }");
    expect_odd(true, false, "B if (x == 1) p[0] = 1; if (x == 2) p[1] = 1;");
    expect_odd(true, false, "int v = 1, *q = &v; *q = x; B p[x] = 1;");
    expect_odd(true, false, "union { int i; float f; } u; u.i = x; B f[x] = u.f;");
    expect_odd(false, false, "int v[4]; vstore4(vload4(x, p), 0, v); p[x] = v[n]; B");
}

TEST(counts_the_tests_that_may_become_cases) {
    expect_odd(false, true, "int c = p[x]; if (!c) p[0] = 1; if (!(c - 1) || (c & 2)) p[1] = 1;");
    expect_odd(false, true, "for (int j = 0; j < 4; j++) if (p[x] == j) f[j] = 1;");
    expect_odd(false, true, "if (x < 1 || x < 2 || x < 3) p[x] = 1;");
    expect_odd(false, true, "store(p, x, 1);");
    expect_odd(false, true, "if (n == 1 && (x < n || x - 1u < n || x - 2u < n)) p[x] = 1;");
    expect_odd(false, true,
               "for (int j = 0; j < 4; j++) for (uint i = 1; i > x * (1u << 30); i--) D");
    expect_odd(false, true,
               "const float t[4] = {1, 2, 3, 4}, c = t[p[x] & 3]; if (c < 2 || c < 3 || c < 4) D");
    expect_odd(false, true, "for (int j = 0; j < 4; j++) p[j] = select(1, 2, p[x] ^ j);");
    expect_odd(false, true, "float c = p[x] & 3; if (c == 0.0f || c == 1.0f || c == 2.0f) D");
    expect_odd(false, true, "_Pragma(\"unroll\") for (int j = n; j < n + 4; j++) if (p[x] == j) D");
    expect_odd(false, true, "for (int j = 0; j < 4; j++) for (uint i = p[x] ^ j; i < 1; i++) D");
    expect_odd(false, true, "uint c = x + n; if (c < 1 || c - 2 < 1 || c - 4 < 1) p[x] = 1;");
    expect_odd(false, true, "if (n > 2 && (!x || x - 1u < n || x - 2u < n)) p[x] = 1;");
    expect_odd(false, true, "const int c = x & 3; if (c == (p[n] & 3)) p[x] = 1;");
    expect_odd(false, true,
               "for (int j = 0; j < 4; j++) for (uint i = n - 1u; i <= 0; i++) p[j]++;");
    expect_odd(false, true, "N if ((i & 31) == (p[x] & 31)) f[x] = i;");
    expect_odd(false, true,
               "for (int j = 0; j < 4; j++) for (int i = n << 30; i <= INT_MIN; i++) p[j]++;");
    expect_odd(false, true, "N { const int m[1] = {i & 31}; if (m[0] == n) f[x] = i; }");
    expect_odd(false, true, "N { p[x] = i & 31; if (p[x] == n) f[x] = i; }");
    expect_odd(false, true, "int y = get_local_id(1); if (!y && (x == y || x == 1)) p[x] = 1;");
    expect_odd(false, false, "N if (p[i] == n) f[x] = i;");
    expect_odd(false, true,
               "int g = get_global_id(0); N for (int j = g + (i ^ n); j <= g; j++) p[j]++;");
    expect_odd(false, true, "int g = get_global_id(0); if (g < 32) N if (i == g) p[g]++;");
    expect_odd(false, true, "_Pragma(\"unroll\") for (int i = 0; i < (n & 3); i++) p[i]++;");
    expect_odd(false, true, "if (n > 4) return; _Pragma(\"unroll\") N p[i]++;");
    expect_odd(false, false, "_Pragma(\"unroll\") N p[i]++;");
    expect_odd(false, false, "N if (i != get_global_id(0)) f[x] += p[i];");
    expect_odd(false, false, "if (x < n) N if (p[i] > p[x] && f[i] > 1 && f[i] < 2) f[x]++;");
    expect_odd(false, false, "if (x > 0 && x < 9 && get_local_id(1) > 0) p[x] = 1;");
    expect_odd(false, false, "for (int s = 8; s > 0; s /= 2) { if (x < s) p[x]++; B }");
}

static void expect_dead_end(bool has_one, const char *body) {
    const Node *kernel = kernel_with(body);
    ck_assert_msg(dead_end_may_exist(cx, kernel) == has_one, "%s", body);
}

TEST(finds_loops_that_may_be_endless) {
    expect_dead_end(true, "if (n < 0) for (;;) p[x]++;");
    expect_dead_end(true, "for (uint i = 7; i >= 0; i--) p[x]++;");
    expect_dead_end(true, "for (uint i = n; i >= 0L; i--) p[x]++;");
    expect_dead_end(true, "for (uchar i = 0; i < 256; i++) p[x]++;");
    expect_dead_end(true, "for (int i = 0; i < 9; i += n * 2 & 1) p[x]++;");
    expect_dead_end(true, "for (uint i = 0; i != 7; i += 2) p[x]++;");
    expect_dead_end(true, "if (x < 1u) for (uint i = 0; i <= x - 1u; i++) p[x]++;");
    expect_dead_end(true, "if (n == INT_MAX) for (int i = 0; i <= n; i++) p[x]++;");
    expect_dead_end(false, "if (x < n) for (int j = 0; j <= x; j += 2) p[j]++;");
    expect_dead_end(false, "for (int i = n; i >= 0; i--) p[i]++;");
}

TEST(finds_addresses_that_may_be_undefined) {
    expect_dead_end(true, "global int *q = 0; if (n) q = p; *q = 1;");
    expect_dead_end(true, "global int *q; if (n) q = p; *q = 1;");
    expect_dead_end(true, "*(n ? p : 0) = 1;");
    expect_dead_end(true, "global int *q[2] = {p}; *q[n] = 1;");
    expect_dead_end(true, "store(n ? p : (global int *)0, x, n);");
    expect_dead_end(true, "*(global int *[2]){p}[1] = 1;");
    expect_dead_end(true, "if (n < 0) __builtin_unreachable();");
    expect_dead_end(true, "global int *q = q; *q = 1;");
    expect_dead_end(true, "global int *q; *q = 1; q = p;");
    expect_dead_end(true, "int v[2] = {1, 2}; p[v[5]] = 1;");
    expect_dead_end(true, "int4 v = x; p[v[7]] = 1;");
    expect_dead_end(true, "if (!f) f[x] = 1;");
    expect_dead_end(true, "if (f == 0) f[x] = 1;");
    expect_dead_end(true, "if ((size_t)f < 1) f[x] = 1;");
    expect_dead_end(false, "if (f) f[x] = 1;");
    expect_dead_end(true, "int3 v = x; p[v.hi.y] = 1;");
    expect_dead_end(true, "p[(n | 0x40000000) * 4] = 1;");
    expect_dead_end(true, "int d = x; if (n) d = INT_MAX - (x & 1); p[d + d] = 1;");
    expect_dead_end(false, "const int row = p[x] / 2; N f[(row + i) * 4 + x * n] = 1;");
    expect_dead_end(true, "int d = n | 0x40000000; p[d - -d] = 1;");
    expect_dead_end(true, "p[x] = n | 0x40000000; f[p[x] * 2] = 1;");
    expect_dead_end(false, "int sum = 0; N sum += f[i] > 0; p[x] += sum;");
    expect_dead_end(true, "int v; if (n) v = 1; if (v) p[x] = 1;");
    expect_dead_end(true, "int v[2]; v[0] = 1; if (v[1]) p[x] = 1;");
    expect_dead_end(false, "int v, j; if (n) v = 1; else v = 2; for (j = 0; j < v; j++) p[j] = v;");
    expect_dead_end(true, "float v; if (as_int(v)) p[x] = 1;");
    expect_dead_end(true, "p[((x * 4 + 2) & 255) * 32768 * 32768] = 1;");
    expect_dead_end(true, "p[x] = *(\"abc\" + n);");
    expect_dead_end(true, "if (f[x] > 0) N p[x]++;");
    expect_dead_end(true, "if (f[x] > 0) return; N p[x]++;");
    expect_dead_end(true, "if (x < n) { N p[x]++; } p[x] = 1;");
    expect_dead_end(false, "if (x >= n) return; if (x > 0) { N p[x]++; }");
    expect_dead_end(true, "N p[i]++; N for (int j = 0; j < x; j++) p[j]++;");
    expect_dead_end(false, "N for (int j = 0; j < x; j++) p[j]++;");
    expect_dead_end(true, "float v; f[x] = fabs(v);");
    expect_dead_end(true, "N p[i]++; N f[i]++; if (n > 4) atomic_inc(p); p[x] = 1;");
    expect_dead_end(false, "N p[i]++; N f[i]++; atomic_inc(p);");
    expect_dead_end(true, "N p[i]++; if (n < 4) return; N f[i]++;");
    expect_dead_end(true, "N p[i]++; N f[i]++; if (n > 4) atomic_inc(p);");
    expect_dead_end(true, "N p[i]++; N f[i]++; if (n > 4) { volatile int v = 1; } p[x] = 1;");
    expect_dead_end(false, "p[(mad24(x, 4, n))] = 1;");
    expect_dead_end(true, "if (n < 4) { p[x]++; return; } N f[i]++;");
    expect_dead_end(true, "N p[i]++; N f[i]++; store(p, x, n);");
    expect_dead_end(false, "int v[2] = {1, 2}; p[v[n & 1]] = 1;");
    expect_dead_end(false, "global int *q = p + x, *r; r = n ? q : p; N q += 4; *q = *r;");
}

TEST(looks_into_helpers_and_built_ins) {
    expect(false, "N { B } store(p, x, n);");
    expect(false, "B repeat(p, x, n); D");
    expect(false, "B N f[x] = clamp(f[x], 0.0f, 1.0f);");
    expect(false, "B f[x] = fmod(f[x], f[64]);");
    expect(false, "B p[x] = convert_int_rtp(f[x]);");
    expect(false, "B printf(\"a\");");
    expect(true, "B p[x] = convert_int(f[x]) + atomic_inc(p + 64); D");
}

TEST(takes_only_counting_loops_for_regular_nesting) {
    expect_nesting(true, "if (x >= n) return; N { D N store(p, x, n); }");
    expect_nesting(false, "N if (p[i]) break;");
    expect_nesting(false, "N { if (p[i]) continue; D }");
    expect_nesting(false, "N if (p[i]) return;");
    expect_nesting(false, "while (p[x]) x++;");
    expect_nesting(false, "for (int i = 0; i < p[0]; i++) p[x] = 1;");
    expect_nesting(false, "if (n) goto end; D end:;");
    expect_nesting(false, "repeat(p, x, n);");
}

SUITE("regular", accepts_any_test_where_none_chooses_a_barrier,
      accepts_any_choice_where_work_items_never_part, refuses_a_choice_beside_a_parting,
      refuses_a_value_that_two_tests_may_choose_before_a_barrier,
      counts_what_llvm_may_make_a_branch_of, refuses_switches_and_private_pointers,
      counts_the_tests_that_may_become_cases, finds_loops_that_may_be_endless,
      finds_addresses_that_may_be_undefined, looks_into_helpers_and_built_ins,
      takes_only_counting_loops_for_regular_nesting)
