// The framework at the end of its memory.
#include "passes/plan/pipeline.h"
#include "passes/plan/preset.h"
#include "tests/unit/support.h"

static Remark unroll_with_room(size_t bytes) {
    translate("void f(int *p) { for (int j = 0; j < 2; j++) p[j] = j; }");
    cx->limit = cx->allocated + bytes;
    Steps steps = {0};
    pipeline_parse(cx, &steps, "unroll", 0);
    const Settings settings = {.target = target_at(0)};
    Runner *runner = preset_create_runner(cx, &settings);
    preset_run_pipeline(runner, &steps);
    ck_assert_uint_eq(runner->remarks.count, 1);
    return runner->remarks.items[0];
}

TEST(a_step_runs_while_there_is_room) {
    ck_assert_int_eq(unroll_with_room(200 << 20).status, REMARK_APPLIED);
}

TEST(a_step_is_declined_near_the_limit) {
    const Remark remark = unroll_with_room(100 << 20);
    ck_assert_int_eq(remark.status, REMARK_DECLINED);
    ck_assert_ptr_nonnull(strstr(remark.message, "used up the memory"));
    ck_assert_ptr_nonnull(strstr(last_message(), "1 of its 1 functions missed"));
}

SUITE("runner", a_step_runs_while_there_is_room, a_step_is_declined_near_the_limit)
