// Local arrays that look as if each work-item had a part of its own. The last one that a kernel
// declares is judged.
#include "passes/analysis/ownership.h"

#include <stdio.h>

#include "frontend/support/text.h"
#include "passes/analysis/local.h"
#include "tests/unit/support.h"

static bool is_owned(const char *attribute, const char *statements) {
    renew_context();
    const Node *kernel = translate(string_format(
        cx, "%s kernel void k(global int *g, int n) { int lid = get_local_id(0); %s }", attribute,
        statements));
    const LocalObjects objects = local_objects(cx, kernel, NULL);
    return !ownership_analyze(cx, VECTOR_LAST(&objects).symbol).obstacle;
}

// The first of the bodies proves ownership, and no other does.
static void check_only_first(const char *attribute, const char *const *bodies, size_t count) {
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(is_owned(attribute, bodies[i]) == (i == 0), "%s", bodies[i]);
}

TEST(shapes_and_owners) {
    static const char *const BODIES[] = {
        "local int a[8][2]; a[lid][0] = 1; *g = a[lid][n & 1];",
        "local int a[8][2]; a[lid][0] = 1; *g = a[lid][n];",
        "local int a; a = lid;",
        "local int a[8][1][1][1][2]; a[lid][0][0][0][0] = 1;",
        "local int a[HOSTS]; a[lid] = 1;",
        "local int a[8]; a[g[lid]] = 1;",
        "local int a[8][8]; a[lid][0] = 1; *g = a[lid + 1][0];",
        "local int a[64]; a[8 * lid] = 1; *g = a[n & 7];",
        "local int a[64]; a[8 * lid] = 1; barrier(CLK_LOCAL_MEM_FENCE); *g = a[8 * lid + 8];",
        "local int a[64]; int j = n & 3; a[8 * lid] = 1; { int n = 0; *g = a[8 * lid + j]; }",
        ("local int a[16]; int j = n & 1; for (int i = 0; i < 2; i++) a[8 * i + lid] = 1;"
         "{ int n = 0; *g = a[8 * j + lid]; }"),
    };
    check_only_first("", BODIES, LENGTH_OF(BODIES));
}

TEST(pointers_to_a_part) {
    static const char *const BODIES[] = {
        "local int a[16], *p = a + 2 * lid; p[0] = 1; *g = p[1];",
        "local int a[16]; a[lid] = 1; local int *both[1] = {a + lid}; both[0][1] = 2;",
        "local int a[16]; a[lid] = 1; local int2 *p = (local int2 *)(a + lid); p[0] = 2;",
        "local int a[16]; a[lid] = 1; long gap = a - a;",
        "local int a[8][2][2], *p = a[lid][0]; p[0] = 1;",
        "local int b[16], a[16]; a[lid] = 1; local int *p = b + lid + 0 * sizeof a; p[0] = 2;",
        "local int a[16]; lid++; local int *p = a + lid; lid--; p[0] = 1; *g = a[lid];",
        "local int a[16]; a[2 * lid] = 1; local int *p = a + 2 * lid + n++ * 0; *g = p[0];",
        ("local int a[16]; int m = n & 1; m ^= 1; local int *p = a + 2 * lid + (m & 1); m = 0;"
         "a[2 * lid] = 1; *g = p[0];"),
        "local int a[16], *p = a + 2 * lid; p[0] = 1; *g = a[2 * lid + (p[0] & 1)];",
    };
    check_only_first("", BODIES, LENGTH_OF(BODIES));
}

TEST(owners_that_the_group_tells_apart) {
    static const char *const BODIES[] = {
        "local int a[8]; if (n) a[lid] = 1;",
        "local int a[64]; if (n) a[lid * n] = 1;",
        "local int a[8]; if (n) a[n] = 1;",
        "local int a[8]; if (n) a[get_group_id(0)] = 1;",
        "local int a[8]; if (n) a[(int)(get_local_id(0) * 0x100000000L)] = 1;",
        "local int a[4]; if (n) a[lid] = 1; *g = a[lid + 4 * n];",
    };
    check_only_first("__attribute__((reqd_work_group_size(8, 1, 1)))", BODIES, LENGTH_OF(BODIES));
}

TEST(items_that_may_share_a_cell) {
    static const struct {
        const char *cell, *between;
        bool is_owned;
    } CASES[] = {
        {"a[y * get_local_size(0) + lid]", "barrier(CLK_LOCAL_MEM_FENCE)", true},
        {"a[y * 8 + lid]", "", true},
        {"a[y * 8 + late]", "", true},
        {"a[y * 8 + lid]", "barrier(CLK_LOCAL_MEM_FENCE)", false},
        {"a[y * 8 + lid]", "mem_fence(CLK_LOCAL_MEM_FENCE)", false},
        {"a[y]", "", false},
        {"a[y * 4 + lid / 2]", "", false},
        {"a[y + lid]", "barrier(CLK_LOCAL_MEM_FENCE)", false},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        char body[256];
        snprintf(body, sizeof body,
                 "local int a[64]; int y = get_local_id(1), late; late = get_local_id(0);"
                 "%s = g[lid]; %s; if (lid) %s = 1;",
                 CASES[i].cell, CASES[i].between, CASES[i].cell);
        ck_assert_msg(is_owned("", body) == CASES[i].is_owned, "%s", body);
    }
}

SUITE("ownership", shapes_and_owners, pointers_to_a_part, owners_that_the_group_tells_apart,
      items_that_may_share_a_cell)
