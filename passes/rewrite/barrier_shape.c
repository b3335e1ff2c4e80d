// A barrier may be added wherever the whole group passes, since it only rules out some orders of
// running. But where work-items wait for each other, as for a lock, those may be all that end.
#include "passes/rewrite/barrier_shape.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/sema.h"
#include "frontend/support/map.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/pocl/loop_barriers.h"
#include "passes/analysis/pocl/skipped_barriers.h"
#include "passes/analysis/pocl/sync_dependence.h"
#include "passes/analysis/schedule.h"
#include "passes/analysis/uniformity.h"

// The ends of the paths on which a branch is open that was not before, or has grown.
static Nodes find_path_ends(Context *cx, const Node *function, const Map *inherited) {
    const OpenBranches open = barrier_tails_find(cx, function);
    Nodes ends = {0};
    Map seen = {0};
    FOR_EACH (branch, &open) {
        const OpenBranch *before = map_get(inherited, branch->statement);
        if ((!before || before->branches < branch->branches) &&
            map_add(cx, &seen, branch->path_end))
            VECTOR_PUSH(cx, &ends, branch->path_end);
    }
    return ends;
}

static Node *add_barrier(Context *cx, Node *end) {
    Node *barrier = edit_comment(cx, quote_statement(cx, "barrier(CLK_LOCAL_MEM_FENCE);"),
                                 "Without this, PoCL may give a whole group one answer to a test.");
    if (end->kind == NODE_BLOCK)
        return edit_insert_child(cx, end, end->count, barrier);
    if (end->kind == NODE_RETURN || end->kind == NODE_BREAK || end->kind == NODE_CONTINUE)
        return edit_insert_before(cx, end, barrier);
    return edit_insert_after(cx, end, barrier);
}

// Whether the same work-items pass an earlier barrier of its block, as all must.
static bool follows_barrier(const Node *barrier) {
    for (uint32_t i = node_index(barrier); i-- > 0;) {
        const Node *earlier = barrier->parent->children[i];
        if (effects_of(earlier) & (EFFECTS_JUMP | EFFECTS_ENTRY))
            return false;
        if (statement_call(earlier, "barrier"))
            return true;
    }
    return false;
}

static bool are_reached_by_all(Context *cx, const Node *function, const Nodes *barriers) {
    const Uniformity *uniformity = uniformity_analyze(cx, function);
    FOR_EACH (barrier, barriers)
        if (uniformity_of_control(uniformity, *barrier) && !follows_barrier(*barrier))
            return false;
    return true;
}

const char *barrier_shape_close(Context *cx, Node *function, const OpenBranches *inherited) {
    Map before = {0};
    FOR_EACH (branch, inherited)
        map_put(cx, &before, branch->statement, branch);
    const Nodes ends = find_path_ends(cx, function, &before);
    if (ends.count == 0)
        return NULL;
    if (schedule_may_spin(cx, function))
        return "PoCL would need another barrier, at which a work-item might hold a "
               "lock; " REMARK_UNLESS_NO_POCL;
    const bool was_plain = skipped_barriers_are_plain(cx, function);
    // From the outside in, since an arm that is given braces is copied.
    Nodes barriers = {0};
    for (size_t i = ends.count; i-- > 0;)
        if (ends.items[i] && node_is_live(ends.items[i]))
            VECTOR_PUSH(cx, &barriers, add_barrier(cx, ends.items[i]));
    sema_function(cx, function);
    if (are_reached_by_all(cx, function, &barriers) &&
        (!was_plain || skipped_barriers_are_plain(cx, function)) &&
        find_path_ends(cx, function, &before).count == 0)
        return NULL;
    return "a test that differs between work-items would follow a barrier that some groups or "
           "work-items skip, which PoCL miscompiles; " REMARK_UNLESS_NO_POCL;
}

static bool has_open_branch(Context *cx, const Settings *settings, const Node *function) {
    (void)settings;
    return barrier_tails_find(cx, function).count > 0;
}

static bool is_top_statement(const Node *end, const Node *body) {
    return end && end->parent == body && end->kind != NODE_RETURN;
}

static bool is_body_of_top_loop(const Node *end, const Node *body) {
    return end && node_is_loop(end->parent) && end->parent->parent == body &&
           (effects_of(end) & EFFECT_BARRIER) && !(effects_of(end) & EFFECTS_JUMP);
}

// A new barrier is one more that a group may skip, and PoCL copes only with one that ends a plain
// kernel or a loop that has barriers already, or stands among the kernel's own statements.
static bool can_seal(Context *cx, const Node *function) {
    if (!symbol_is_entry_point(function->symbol) || !skipped_barriers_are_plain(cx, function))
        return false;
    const Node *body = function->children[FUNCTION_BODY], *last = statement_final(body);
    const Node *guarded =
        node_is(last, NODE_IF) && !last->children[IF_ELSE] ? last->children[IF_THEN] : body;
    const bool may_be_column = group_may_be_column(cx, function);
    const OpenBranches open = barrier_tails_find(cx, function);
    FOR_EACH (branch, &open)
        if (!is_top_statement(branch->path_end, body) &&
            !is_body_of_top_loop(branch->path_end, body) &&
            (may_be_column || (branch->path_end != body && branch->path_end != guarded)))
            return false;
    return true;
}

static void run_seal(PassRun *run) {
    if (!can_seal(run->cx, run->function))
        return;
    const EditMark mark = edit_mark(run->cx);
    if (barrier_shape_close(run->cx, run->function, &(OpenBranches){0})) {
        edit_undo(run->cx, mark);
        pass_refresh(run);
        return;
    }
    pass_applied(run, run->function,
                 "a barrier now follows a test that differs between work-items, for which PoCL may "
                 "take one work-item's answer");
}

const Workaround workaround_seal = {
    .pass = {.name = "seal", .run = run_seal},
    .is_needed = has_open_branch,
    .ailment = "has a test that differs between work-items after a barrier that some groups skip, "
               "with which PoCL may get a rewrite wrong; " REMARK_UNLESS_NO_POCL,
};

// To PoCL it is a loop that one work-item runs, and waiting for it is no barrier.
static bool has_asynchronous_copy(Context *cx, const Node *kernel) {
    const Nodes functions = function_with_callees(cx, kernel);
    FOR_EACH (function, &functions)
        FOR_EACH_NODE (node, *function)
            if (call_is(node, "wait_group_events"))
                return true;
    return false;
}

static bool is_tangled(Context *cx, const Settings *settings, const Node *function) {
    (void)settings;
    return function->symbol->is_kernel && (effects_of(function) & EFFECT_BARRIER) &&
           (!skipped_barriers_are_plain(cx, function) ||
            sync_dependence_crosses_barrier(cx, function) ||
            (has_asynchronous_copy(cx, function) && loop_barriers_find(cx, function).choices > 0));
}

static bool has_barrier(Context *cx, const Settings *settings, const Node *kernel) {
    (void)cx, (void)settings;
    return effects_of(kernel) & EFFECT_BARRIER;
}

const Workaround workaround_tangle = {
    .is_needed = is_tangled,
    .is_exposed = has_barrier,
    .ailment = "has barriers among tests and jumps with which PoCL may get a rewrite "
               "wrong; " REMARK_UNLESS_NO_POCL,
};

static bool has_columns(Context *cx, const Settings *settings, const Node *kernel) {
    return has_barrier(cx, settings, kernel) && group_may_be_column(cx, kernel);
}

static bool may_update_twice(Context *cx, const Settings *settings, const Node *function) {
    return function->symbol->is_kernel && has_columns(cx, settings, function) &&
           loop_barriers_find(cx, function).choices_beside_updates > 0;
}

const Workaround workaround_column = {
    .is_needed = may_update_twice,
    .is_exposed = has_columns,
    .is_lifted_by = launch_rule_excludes_columns,
    .ailment = "updates memory in a stretch that PoCL may run twice in a group that is 1 wide; "
               "reqd_work_group_size or " REMARK_UNLESS_NO_POCL,
};
