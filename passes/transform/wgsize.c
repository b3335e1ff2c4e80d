// wgsize: fixes a kernel's group size, and puts it in place of get_local_size.
//
//     __kernel void sum(...)                  __attribute__((reqd_work_group_size(256, 1, 1)))
//     ... step = get_local_size(0) / 2        __kernel void sum(...)
//                                             ... step = 128
//
// Legal if the host may be told to launch with that size, or the kernel already requires it; and,
// for get_local_size, if the last group cannot be smaller than the others, as it can since 2.0.
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/framework/pass.h"
#include "passes/transform/inline/queries.h"

enum { LARGEST_GROUP = 1 << 16 };

static const char *const KEYS[GROUP_DIMENSIONS] = {"x", "y", "z"};

// ---- Find ----

static bool read_keys(const Step *step, int64_t size[GROUP_DIMENSIONS]) {
    for (int i = 0; i < GROUP_DIMENSIONS; i++)
        size[i] = step_text(step, KEYS[i]) ? step_integer(step, KEYS[i]) : 1;
    return step_text(step, "x") || step_text(step, "y") || step_text(step, "z");
}

// The launch file speaks of the original kernel, whose groups a merge may have made smaller.
static bool read_hint(PassRun *run, int64_t size[GROUP_DIMENSIONS]) {
    if (!run->hint)
        return pass_needs_flag(run, run->function, "--launch", "no size is given by x, y or z");
    if (run->hint->local[0] == 0)
        return pass_declined(run, run->function,
                             "the launch file leaves the group size to the driver");
    const LaunchRule *rule = pass_launch_rule(run);
    for (int i = 0; i < GROUP_DIMENSIONS; i++) {
        const int64_t divisor = rule ? rule->local_divisor[i] : 1;
        if (run->hint->local[i] % divisor != 0)
            return pass_declined(run, run->function,
                                 "the launch file's group size does not suit the merged kernel");
        size[i] = run->hint->local[i] / divisor;
    }
    return true;
}

// ---- Rewrite ----

static void require_size(PassRun *run, const int64_t size[GROUP_DIMENSIONS]) {
    const bool is_first_rule = !pass_launch_rule(run);
    LaunchRule *rule = pass_change_launch(run);
    if (is_first_rule)
        rule->any_local_size =
            !(effects_of(run->function) & (EFFECTS_OBSERVING_GROUP | EFFECT_UNKNOWN));
    for (int i = 0; i < GROUP_DIMENSIONS; i++)
        rule->required_local[i] = size[i] * rule->local_divisor[i];
    group_require(run->cx, run->function, size);
    pass_applied(run, run->function, "the group size is fixed at %s", group_spell(run->cx, size));
}

static void fold_queries(PassRun *run, const int64_t size[GROUP_DIMENSIONS]) {
    Context *cx = run->cx;
    const Nodes calls = node_collect(cx, run->function->children[FUNCTION_BODY], NODE_CALL);
    FOR_EACH (call, &calls) {
        const Query query = query_of(*call);
        if ((query.kind != QUERY_LOCAL_SIZE && query.kind != QUERY_ENQUEUED_LOCAL_SIZE) ||
            query.dimension < 0 || !pass_may_edit(run, *call))
            continue;
        if (query.kind == QUERY_LOCAL_SIZE && !options_groups_are_uniform(cx->options)) {
            pass_needs_flag(run, *call, "-cl-uniform-work-group-size",
                            "the last group may be smaller");
            continue;
        }
        const Value value = value_of_integer(type_size_t(), size[query.dimension]);
        pass_applied(run, *call, "%s is %d", query_name(query.kind), (int)value.integer);
        edit_replace(cx, *call, build_value(cx, value));
    }
}

static void run_wgsize(PassRun *run) {
    const Node *kernel = run->function;
    int64_t size[GROUP_DIMENSIONS], required[GROUP_DIMENSIONS];
    const bool has_keys = read_keys(run->step, size);
    if (!pass_selects(run, kernel))
        return;
    if (step_text(run->step, "most")) {
        pass_limit_group(run, step_integer(run->step, "most"));
    } else if (!node_attribute(kernel, "reqd_work_group_size")) {
        if ((!has_keys && !read_hint(run, size)) ||
            !pass_require_relaunch(run, kernel, "a fixed group size"))
            return;
        require_size(run, size);
        fold_queries(run, size);
    } else if (!group_required(kernel, required)) {
        pass_declined(run, kernel, "the kernel requires a group size that is not known here");
    } else if (has_keys && memcmp(size, required, sizeof size) != 0) {
        pass_declined(run, kernel, "the kernel already requires groups of %s",
                      group_spell(run->cx, required));
    } else {
        fold_queries(run, required);
    }
}

const Pass pass_wgsize = {
    .name = "wgsize",
    .summary = "fixes the group size with reqd_work_group_size, and folds it in",
    .run = run_wgsize,
    .flags = PASS_KERNELS_ONLY,
    .keys = {{"x", "the group's width; with no keys, the launch file's size", KEY_INTEGER, 1,
              LARGEST_GROUP, 0},
             {"y", "its height", KEY_INTEGER, 1, LARGEST_GROUP, 0},
             {"z", "its depth", KEY_INTEGER, 1, LARGEST_GROUP, 0},
             {"most",
              "fix no size, but state that a rewritten kernel's groups may have no more items",
              KEY_INTEGER, 1, LARGEST_GROUP, 0}},
};
