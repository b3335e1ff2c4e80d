// Which divergent branches PoCL 3.1 would miscompile. Kernels are written with macros: B is a
// barrier, D a divergent branch, and U a uniform loop.
#include "passes/analysis/pocl/barrier_tails.h"
#include "tests/unit/support.h"

static void expect(size_t open, const char *body) {
    renew_context();
    const Node *kernel =
        translate(string_format(cx,
                                "#define B barrier(CLK_LOCAL_MEM_FENCE);\n"
                                "#define D if (x < n) p[x] = 1;\n"
                                "#define U for (int i = 0; i < 300; i++) p[x] += i;\n"
                                "void store(global int *p, int x, int n) { D }\n"
                                "kernel void k(global int *p, int n) {\n"
                                "    int x = get_local_id(0); %s }",
                                body));
    const size_t found = barrier_tails_find(cx, kernel).count;
    ck_assert_msg(found == open, "%s: %zu", body, found);
}

TEST(passes_barriers_that_all_groups_reach) {
    expect(0, "if (n) { U D } D");
    expect(0, "D B D U D B D if (x) return; D");
    expect(0, "for (int j = 0; j < n; j++) { while (p[0]) { B D } B D } B D");
    expect(0, "B if (n) return; D");
    expect(0, "for (int j = 0; j < n; j++) { B if (p[0]) break; D B } B D");
}

TEST(finds_branches_before_a_join) {
    expect(1, "if (n) { B D } B D");
    expect(1, "if (n) { B D p[x] = 2; } B D");
    expect(1, "if (n) { B store(p, x, n); } B D");
    expect(1, "if (n) return; B D");
    expect(1, "if (x > n) return; B D");
    expect(1, "for (int j = 0; j < n; j++) { if (p[0]) continue; B D }");
    expect(1, "for (int j = 0; j < n; j++) { B if (p[0]) { D break; } }");
}

TEST(takes_uniform_loops_for_barriers) {
    expect(2, "B if (n) { U D } D");
    expect(1, "if (n) { U D return; } B");
    expect(0, "if (n) { if (x < n) p[x] = 2; return; } B D B");
    expect(0, "if (n) { U p[x] = 2; return; } B D B");
    expect(2, "B if (n) { for (int j = 0; j < 2; j++) for (int i = x; i < n; i++) p[i]--; } D");
    expect(1, "B if (n) {\n#pragma unroll\nfor (int j = 0; j < 2; j++) D } D");
    expect(0, "B if (n) {\n#pragma unroll\nfor (int j = 0; j < 2; j++) for (int i = x; i < n; i++) "
              "p[i]--; } D");
}

TEST(lets_one_path_close_with_a_barrier) {
    expect(0, "if (n) { B D B } B D");
    expect(0, "if (n) return; B D B");
    expect(0, "if (n) { B D B } else { D }");
    expect(2, "if (n) { B D B } else { B D B }");
    expect(2, "if (n) { U D B return; } B D B");
    expect(2, "if (n) { for (int j = 0; j < 1; j++) { B D B } } else { B D B }");
    expect(0, "if (n) { for (int j = 0; j < n; j += get_num_groups(0)) { B D B } } else { B D B }");
}

TEST(finds_branches_that_paths_may_be_threaded_through) {
    expect(1, "if (n) { B } D");
    expect(1, "if (n) { B } U if (n > 2) { D }");
    expect(1, "for (int j = 0; j < n; j++) { B } store(p, x, n);");
    expect(1, "for (int j = 0; j < 3; j++) { if (p[0]) break; B } D");
    expect(1, "for (int j = 0; j < 3; j++) { B D } D");
    expect(0, "for (int j = 0; j < 3; j++) { D B } D");
    expect(0, "if (n) { B } U if (n > 2) p[x] = 2;");
}

TEST(takes_a_loop_for_uniform_unless_it_evidently_differs) {
    expect(1, "B int i = x; p[i]++; for (i = 0; i < n; i++) p[x] += i; D");
    expect(1, "B int a = 4 * x, b = a + n; for (int i = a; i < b; i++) p[x] += i; D");
    expect(1, "B int2 v = (int2)(x, n); for (int i = 0; i < v.y; i++) p[x] += i; D");
    expect(1, "B for (int i = x % 1; i < n; i++) p[x] += i; D");
    expect(1, "B for (int i = 0; i < (x % 16 + 16 * n) / 16; i++) p[x] += i; D");
    expect(1, "B for (int i = 0; i < -x + (x + n); i++) p[x] += i; D");
    expect(1, "B p[x] = n; for (int i = 0; i < p[x]; i++) p[x + 8] += i; D");
    expect(0, "B for (int i = x; i < n; i += 8) p[i]++; D");
}

TEST(takes_any_test_around_a_loop_for_one_that_may_be_uniform) {
    expect(1, "B int z; if (x < n) { z = p[x]; U D } p[x] = min(z, 7);");
    expect(1, "B if (x < n) for (int i = 0; i < n; i++) p[x] += i; D");
    expect(1, "B if (x < n) { U store(p, x, n); }");
    expect(1, "B if (({ for (int i = 0; i < n; i++) p[x] += i; p[x]; })) p[x] = 2;");
    expect(1, "B for (int i = 0;; i++) { if (i >= n) { if (x) break; p[x] = 2; break; } p[x]++; }");
    expect(1, "B for (int i = 0; i < n || (x && (p[x] = 2, 0)); i++) p[x]++;");
    expect(1, "B for (int i = 0;; i++) { if (i < n + x - x) { p[x]++; continue; } D break; }");
    expect(0, "B if (x < n) { U p[x] = 2; } B D");
}

TEST(takes_only_the_cheapest_choices_for_selects) {
    expect(0, "if (n) { B } p[x] = x < n ? x : 1;");
    expect(0, "if (n) { B } p[x] = x < n && x > 2;");
    expect(1, "if (n) { B } p[x] = x < n ? (short)-x : 1;");
    expect(1, "if (n) { B p[x] = add_sat(p[x], x); }");
    expect(0, "if (n) { B p[x] = min(p[x], (int)abs(x)); }");
}

TEST(finds_branches_on_which_a_loop_with_two_exits_may_be_unswitched) {
    expect(1, "for (int j = 0; j < n; j++) { D if (p[0]) return; } B");
    expect(1, "for (int j = 0; j < n; j++) { D if (p[0]) { B break; } } p[x] = 2;");
    expect(0, "for (int j = 0; j < n; j++) { D if (p[0]) return; B } B");
    expect(0, "for (int j = 0; j < n; j++) { D if (p[0]) break; } B");
}

SUITE("barrier_tails", passes_barriers_that_all_groups_reach, finds_branches_before_a_join,
      takes_uniform_loops_for_barriers, lets_one_path_close_with_a_barrier,
      finds_branches_that_paths_may_be_threaded_through,
      takes_a_loop_for_uniform_unless_it_evidently_differs,
      takes_any_test_around_a_loop_for_one_that_may_be_uniform,
      takes_only_the_cheapest_choices_for_selects,
      finds_branches_on_which_a_loop_with_two_exits_may_be_unswitched)
