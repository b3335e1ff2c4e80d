// Work-item queries and the attribute that fixes a group.
#include "passes/analysis/group.h"

#include "frontend/support/text.h"
#include "tests/unit/support.h"

static Node *kernel_of(const char *attribute, const char *statements) {
    renew_context();
    return translate_with(
        "-cl-std=CL2.0",
        string_format(cx,
                      "int row(void) { return get_global_id(1); } %s kernel void k(int n) { %s }",
                      attribute, statements));
}

TEST(the_dimensions_that_a_kernel_asks_about) {
    static const struct {
        const char *statements;
        Dimensions dimensions;
    } CASES[] = {
        {"get_local_id(2); get_group_id(0);", 4},
        {"row();", 2},
        {"get_global_id(n);", ALL_DIMENSIONS},
        {"get_global_id(3);", ALL_DIMENSIONS},
        {"get_global_id(-4294967296L);", ALL_DIMENSIONS},
        {"get_global_linear_id();", ALL_DIMENSIONS},
        {"get_local_linear_id();", ALL_DIMENSIONS},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const Node *kernel = kernel_of("", CASES[i].statements);
        ck_assert_msg(group_id_dimensions(cx, kernel) == CASES[i].dimensions, "%s",
                      CASES[i].statements);
    }
}

TEST(only_three_sensible_sizes_fix_a_group) {
    static const char *const ATTRIBUTES_TRIED[] = {
        "__attribute__((reqd_work_group_size(8, 4, 1)))",
        "__attribute__((reqd_work_group_size(8, 4, 1, 1)))",
        "__attribute__((reqd_work_group_size(8, 0, 1)))",
        "__attribute__((reqd_work_group_size(1 << 30, 1 << 30, 8)))",
        "__attribute__((reqd_work_group_size(HOSTS, 1, 1)))",
    };
    for (size_t i = 0; i < LENGTH_OF(ATTRIBUTES_TRIED); i++) {
        int64_t size[GROUP_DIMENSIONS];
        ck_assert_int_eq(group_required(kernel_of(ATTRIBUTES_TRIED[i], ""), size), i == 0);
    }
}

SUITE("group", the_dimensions_that_a_kernel_asks_about, only_three_sensible_sizes_fix_a_group)
