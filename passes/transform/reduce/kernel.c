// What both ways of reshaping ask of a kernel, and do to it.
#include "passes/analysis/local.h"
#include "passes/analysis/schedule.h"
#include "passes/transform/inline/inline.h"
#include "passes/transform/reduce/reduce.h"
#include "passes/transform/replay/replay.h"

// Each edit has the kernel typed again.
enum { LARGEST_KERNEL = 4000, USUAL_ITEMS = 256, FEWEST_ITEMS = 32, MOST_ITEMS = 1024 };

bool kernel_prepare(PassRun *run, const Node *at, const char *what) {
    Context *cx = run->cx;
    if (!pass_require_reshape(run, at, what))
        return false;
    if (node_size(run->function) > LARGEST_KERNEL)
        return pass_declined(run, at, "the kernel is too long to be reshaped");
    const ScheduleReliance reliance = schedule_find_reliance(cx, run->function);
    if (reliance.reason)
        return pass_declined(run, reliance.at, "%s", reliance.reason);
    if (!queries_expose(run))
        return false;
    inline_calls_with(run, EFFECT_ATOMIC, LARGEST_KERNEL);
    queries_restore_global_ids(run);
    if (local_is_absent(run->cx, run->function) && !pass_require_spaces(run))
        return false;
    if (effects_of(run->function) & EFFECTS_OBSERVING_GROUP)
        return pass_declined(run, at,
                             "%s regroups the work-items, but the kernel asks for its group", what);
    const Atomics atomics = atomics_in(cx, run->function);
    const char *obstacle = atomics_obstacle(cx, run->function, &atomics);
    return !obstacle || pass_declined(run, at, "%s reshapes the kernel, but %s", what, obstacle);
}

// A drop-in is fast only under groups of this size.
int64_t kernel_group_items(const PassRun *run) {
    const int64_t *local = run->hint ? run->hint->local : NULL;
    const int64_t hinted = local ? local[0] * local[1] * local[2] : 0;
    if (step_integer(run->step, "items"))
        return step_integer(run->step, "items");
    return hinted >= FEWEST_ITEMS && hinted <= MOST_ITEMS ? hinted : USUAL_ITEMS;
}

Node *kernel_enclose_body(PassRun *run, bool takes_turns) {
    Replay parts = {.run = run, .cx = run->cx};
    Node *block = replay_take_body(&parts, takes_turns);
    if (!block)
        return NULL;
    VECTOR_PUSH(run->cx, &parts.outer, block);
    Node *body =
        edit_set_child(run->cx, run->function, FUNCTION_BODY, build_block(run->cx, &parts.outer));
    return body->children[body->count - 1];
}

Node *kernel_name(PassRun *run, const Symbol *variable, const char *suffix, const Type *type) {
    const char *stem =
        variable ? string_format(run->cx, "%s_%s", variable->name->text, suffix) : suffix;
    return build_name(run->cx, pass_fresh_name(run, stem), type);
}

bool kernel_decline(PassRun *run, const Node *at, const char *subject, Dependence dependence) {
    return pass_needs_flag(run, at, dependence.remedy, "%s, since %s", subject, dependence.reason);
}
