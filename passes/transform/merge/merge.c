// widen, coarsen and serialize: one work-item does the work of several. With widen:width=4:
//
//     int i = get_global_id(0);        int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
//     if (i < n)                       if (i + 3 < n) {
//         out[i] = 2 * in[i];              vstore4(2 * vload4(0, &in[i]), 0, &out[i]);
//                                      } else {
//                                          for (int lane = 0; lane < 4; lane++)
//                                              if (i + lane < n)
//                                                  out[i + lane] = 2 * in[i + lane];
//                                      }
//
// Between two barriers, work-items without races may run in any order, so also statement by
// statement in lockstep; that needs no alias proof. It is legal if
//   - the kernel calls no sub-group, work-group or unknown function, and does not rely on how
//     work-items are scheduled (check.c);
//   - the merged items reach each barrier together;
//   - every id query names a constant dimension, in the kernel or a helper that can be inlined;
//   - the launch may change, or else the kernel cannot tell its work-group (plan.c).
#include <inttypes.h>

#include "passes/rewrite/declaration.h"
#include "passes/rewrite/version.h"
#include "passes/transform/merge/merge.h"

static void describe_axis(const Merge *merge, int dimension, Strings *parts) {
    const Axis *axis = &merge->axes[dimension];
    if (axis->lanes > 1)
        VECTOR_PUSH(merge->cx, parts, string_format(merge->cx, "%" PRId64 " lanes", axis->lanes));
    if (axis->copies > 1)
        VECTOR_PUSH(merge->cx, parts,
                    string_format(merge->cx, "%" PRId64 " %s along %c", axis->copies,
                                  axis->stride == 1 ? "neighbours" : "strided copies",
                                  "xyz"[dimension]));
}

static void remark(const Merge *merge) {
    Context *cx = merge->cx;
    Strings parts = {0};
    Text text = {0};
    FOR_EACH_DIMENSION (dimension, ALL_DIMENSIONS)
        describe_axis(merge, dimension, &parts);
    if (merge->is_serial)
        text_printf(cx, &text, "one work-item runs its group of %s",
                    group_spell(cx, merge->group_size));
    else
        text_printf(cx, &text, "one work-item runs %s", string_join(cx, &parts, " by "));
    if (merge->width > 1)
        text_printf(cx, &text, "; vector accesses: %d global, %d other", merge->global_vectors,
                    merge->other_vectors);
    if (merge->shared_loads)
        text_printf(cx, &text, "; shared loads: %d", merge->shared_loads);
    if (!merge->relaunches)
        text_put(cx, &text, "; the launch stays, so the other work-items idle");
    pass_applied(merge->run, merge->run->function, "%s", text_string(&text));
}

// Whether a barrier also serves as a fence: for a group copy, for an image that is written and then
// read, or for stores that an atomic announces to other groups.
static bool is_needed_as_fence(const Node *barrier, Effects kernel) {
    const bool announces = kernel & (EFFECT_ATOMIC | EFFECT_VOLATILE);
    FOR_EACH_NODE (flag, barrier->children[1])
        if (flag->kind == NODE_NAME && !name_is(flag->name, "CLK_LOCAL_MEM_FENCE") &&
            (announces || !name_is(flag->name, "CLK_GLOBAL_MEM_FENCE")))
            return true;
    return kernel & EFFECT_COLLECTIVE;
}

// A group of one has nobody to wait for.
static void drop_barriers(Merge *merge) {
    const Effects effects = effects_of(merge_body(merge));
    const Nodes statements = node_collect(merge->cx, merge_body(merge), NODE_EXPRESSION);
    FOR_EACH (statement, &statements) {
        const Node *call = node_strip((*statement)->children[OPERAND]);
        const Builtin *builtin = call_builtin(call);
        if (builtin && builtin->family == BUILTIN_BARRIER && expression_has_pure_operands(call) &&
            !is_needed_as_fence(call, effects))
            edit_remove(merge->cx, *statement);
    }
    pass_refresh(merge->run);
}

// A reader knows the bounds and the alignment by sight, but not the limits of 24 and 32 bits.
static void explain_fast_path(const Merge *merge) {
    Context *cx = merge->cx;
    const Node *body = merge_body(merge);
    Node *guard = body->count ? body->children[body->count - 1] : NULL;
    if (!(merge->tests_factors || merge->tests_wraps) || !version_is_guard(guard))
        return;
    Strings tests = {0};
    VECTOR_PUSH(cx, &tests, "the merged work-items all go the usual way");
    if (merge->tests_factors)
        VECTOR_PUSH(cx, &tests, "factors fit 24 bits");
    if (merge->tests_wraps)
        VECTOR_PUSH(cx, &tests, "no index wraps around");
    if (merge->tests_alignment)
        VECTOR_PUSH(cx, &tests, "vectors are aligned");
    edit_comment(cx, guard, string_format(cx, "Fast path: %s.", string_join(cx, &tests, "; ")));
}

static bool rewrite(Merge *merge) {
    PassRun *run = merge->run;
    merge_guards(merge);
    merge_branches(merge);
    normalize_blocks(merge);
    if (merge->width > 1) {
        merge_lanes(merge);
        if (step_integer(run->step, "vectors") && !merge->copied && !merge->global_vectors &&
            !merge->vector_operations)
            return pass_declined(
                run, run->function,
                "none of its buffer accesses or operations could be done on vectors");
        merge_windows(merge);
        merge_interleave(merge);
    }
    if (merge->copied)
        merge_copies(merge);
    if (merge->is_serial)
        drop_barriers(merge);
    declaration_drop_unread(merge->cx, merge_body(merge));
    pass_refresh(run);
    merge_renumber(merge);
    if (merge->width > 1)
        merge_align(merge);
    explain_fast_path(merge);
    FOR_EACH_NODE (node, merge_body(merge))
        node->flags &= (uint16_t) ~(NODE_UNIFORM | NODE_UNWRAPPED);
    return true;
}

static void run_merge(PassRun *run) {
    Merge merge = {.run = run, .cx = run->cx};
    if (!pass_selects(run, run->function) || !merge_check_kernel(&merge))
        return;
    const EditMark mark = edit_mark(run->cx);
    // The stages mark nodes in ways that no undo reverses, so they work on a copy.
    merge_install(&merge, node_clone(run->cx, merge_body(&merge)));
    if (merge_inline(&merge) && merge_check_kernel(&merge)) {
        merge_prepare(&merge);
        if (merge_plan(&merge) && merge_check_barriers(&merge) && rewrite(&merge)) {
            merge_state_launch(&merge);
            remark(&merge);
            return;
        }
    }
    edit_undo(run->cx, mark);
    pass_refresh(run);
}

const Pass pass_widen = {
    .name = "widen",
    .summary = "neighbouring work-items become the lanes of vectors",
    .run = run_merge,
    .flags = PASS_KERNELS_ONLY | PASS_MERGES,
    .keys = {{"width", "how many; by default, what fills the target's vectors", KEY_POWER_OF_TWO, 2,
              16, 0},
             {"vectors", "1 declines unless something becomes a vector", KEY_INTEGER, 0, 1, 0}},
};

const Pass pass_coarsen = {
    .name = "coarsen",
    .summary = "one work-item does the work of several",
    .run = run_merge,
    .flags = PASS_KERNELS_ONLY | PASS_MERGES,
    .keys = {{"x", "how many along x; with no key, 4 along y, or along x in one dimension",
              KEY_INTEGER, 1, 1024, 0},
             {"y", "how many along y", KEY_INTEGER, 1, 1024, 0},
             {"z", "how many along z", KEY_INTEGER, 1, 1024, 0},
             {"stride", "how far apart: 1 is adjacent, 0 as far as can be (mostly best on GPUs)",
              KEY_INTEGER, 0, 1 << 20, 0}},
};

const Pass pass_serialize = {
    .name = "serialize",
    .summary = "one work-item for each group, with loops and no barriers",
    .run = run_merge,
    .flags = PASS_KERNELS_ONLY | PASS_MERGES,
    .keys = {{"x", "the group's size along x, unless an attribute or launch file gives it",
              KEY_INTEGER, 1, 4096, 0},
             {"y", "along y", KEY_INTEGER, 1, 4096, 0},
             {"z", "along z", KEY_INTEGER, 1, 4096, 0}},
};
