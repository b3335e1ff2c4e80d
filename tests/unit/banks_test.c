// The shape of a group, the addresses of its waves, and what the bank model makes of them.
#include "passes/analysis/banks.h"
#include "tests/unit/support.h"

#include "frontend/sema/sema.h"
#include "frontend/support/text.h"

static Node *kernel_with(const char *body) {
    return translate(string_format(cx,
                                   "int twice(int i) { return 2 * i; }\n"
                                   "kernel void k(global int *p, int n) {"
                                   "int x = get_local_id(0), y = get_local_id(1); %s }",
                                   body));
}

// Of the worst access to the first local array; 0 if none could be followed.
static int degree_in(const char *body, int64_t width, int64_t height) {
    GroupShape shape = {{width, height, 1}, GROUP_REQUIRED};
    WaveSites sites = wave_trace(cx, kernel_with(body), SPACE_LOCAL, &shape, 32, NULL);
    int degree = 0;
    FOR_EACH (site, &sites) {
        int here = banks_cost(32, *site, &(Layout){0}).degree;
        if (!(*site)->has_guessed_stride && here > degree)
            degree = here;
    }
    return degree;
}

#define DEGREE_TEST(name, body, width, height, degree)                                             \
    TEST(name) {                                                                                   \
        ck_assert_int_eq(degree_in(body, width, height), degree);                                  \
    }

DEGREE_TEST(a_column_hits_one_bank, "local int t[32][32]; t[x][y] = 0;", 32, 32, 32)
DEGREE_TEST(a_wave_spans_rows, "local int t[16][16]; t[x][y] = 0;", 16, 16, 8)
DEGREE_TEST(one_word_is_shared, "local char t[64]; *p = t[x / 2] + t[3];", 32, 1, 1)
DEGREE_TEST(wide_elements_take_fewer_lanes, "local int4 t[1024]; t[x * 32] = 0;", 32, 1, 8)
DEGREE_TEST(idle_lanes_cost_nothing, "local int t[1024]; if (x < 4) t[x * 32] = 0;", 32, 1, 4)
DEGREE_TEST(loops_and_helpers_run,
            "local int t[512]; for (int s = 1; s < 8; s *= 2) t[twice(s) * x] = 0;", 32, 1, 8)
DEGREE_TEST(arms_do_not_mix, "local int t[512]; if (n) x *= 8; else t[x] = 0;", 32, 1, 1)
DEGREE_TEST(an_unknown_shift_is_harmless, "local int t[512]; t[2 * x + n] = 0;", 32, 1, 2)
DEGREE_TEST(unknown_strides_are_not_judged, "local int t[512]; t[x * n] = t[p[x]];", 32, 1, 0)

TEST(infers_the_group_from_indices) {
    GroupShape shape =
        group_shape(cx, kernel_with("local int t[10 * 34]; t[y * 34 + x] = 0;"), NULL);
    ck_assert_int_eq(shape.evidence, GROUP_INFERRED);
    ck_assert_str_eq(group_spell(cx, shape.size), "32x8");
}

TEST(ranks_the_attribute_above_the_hint) {
    Node *kernel = kernel_with("");
    LaunchHint hint = {.local = {4, 2, 1}};
    ck_assert_int_eq(group_shape(cx, kernel, NULL).evidence, GROUP_ASSUMED);
    ck_assert_int_eq(group_shape(cx, kernel, &hint).size[0], 4);
    for (int64_t width = 8; width <= 16; width += 8) {
        group_require(cx, kernel, (int64_t[]){width, 1, 1});
        sema_function(cx, kernel);
        GroupShape shape = group_shape(cx, kernel, &hint);
        ck_assert_int_eq(shape.evidence, GROUP_REQUIRED);
        ck_assert_int_eq(group_items(&shape), width);
    }
}

SUITE("banks", a_column_hits_one_bank, a_wave_spans_rows, one_word_is_shared,
      wide_elements_take_fewer_lanes, idle_lanes_cost_nothing, loops_and_helpers_run,
      arms_do_not_mix, an_unknown_shift_is_harmless, unknown_strides_are_not_judged,
      infers_the_group_from_indices, ranks_the_attribute_above_the_hint)
