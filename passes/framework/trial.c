// Several steps on one function, all or nothing, so that a planner can try one plan after another.
#include "passes/framework/runner.h"

Checkpoint runner_begin_trial(FunctionState *state) {
    const bool was_on_trial = state->is_on_trial;
    state->is_on_trial = true;
    const Runner *runner = state->runner;
    return (Checkpoint){edit_mark(runner->cx), state->outcome,      state->given_names.count,
                        runner->remarks.count, runner->steps.count, runner->cx->diagnostics.count,
                        was_on_trial};
}

void runner_roll_back(FunctionState *state, const Checkpoint *checkpoint) {
    Runner *runner = state->runner;
    Context *cx = runner->cx;
    if (edit_changed_since(cx, checkpoint->edits)) {
        edit_undo(cx, checkpoint->edits);
        runner_outdate(state);
        sema_function(cx, state->function);
        runner->upkeep->settle(cx, state->function);
    }
    state->outcome = checkpoint->outcome;
    state->merges = (Steps){0};
    state->is_on_trial = checkpoint->was_on_trial;
    state->given_names.count = checkpoint->names;
    state->names = (Map){0};
    FOR_EACH (name, &state->given_names)
        map_add(cx, &state->names, *name);
    runner->remarks.count = checkpoint->remarks;
    runner->steps.count = checkpoint->steps;
    cx->diagnostics.count = checkpoint->diagnostics;
}

// The steps that only tidy up may find nothing to do, unless there are no others.
static const Step *find_refused(FunctionState *state, const Steps *steps, size_t *first_remark) {
    bool is_changed = false;
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = &steps->items[i];
        *first_remark = state->runner->remarks.count;
        const bool has_effect = runner_run_step(state->runner, steps, i, state);
        const bool is_waiting = state->merges.count > 0;
        is_changed |= has_effect;
        if (!has_effect && !is_waiting && (step->pass->flags & PASS_KERNELS_ONLY))
            return step;
    }
    return is_changed ? NULL : steps->items;
}

static Refusal refuse(FunctionState *state, const Checkpoint *checkpoint, const Step *step,
                      size_t first_remark) {
    Remarks *remarks = &state->runner->remarks;
    Remarks declines = {0};
    for (size_t i = first_remark; i < remarks->count; i++)
        if (remarks->items[i].status == REMARK_DECLINED)
            VECTOR_PUSH(state->runner->cx, &declines, remarks->items[i]);
    runner_roll_back(state, checkpoint);
    return (Refusal){step, declines};
}

Refusal runner_try(FunctionState *state, const Steps *steps) {
    Runner *runner = state->runner;
    const Checkpoint checkpoint = runner_begin_trial(state);
    size_t first_remark = 0;
    const Step *refused = find_refused(state, steps, &first_remark);
    if (refused)
        return refuse(state, &checkpoint, refused, first_remark);
    state->is_on_trial = checkpoint.was_on_trial;
    if (state->is_on_trial)
        return (Refusal){0};
    pins_require(runner->pins, state->function);
    // An observer sees only steps that stand, so they run once more for it.
    if (runner->observe) {
        runner_roll_back(state, &checkpoint);
        runner_run(runner, steps, state);
    }
    return (Refusal){0};
}
