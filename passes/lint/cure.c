// Advice comes from a glance at the code, and a pass needs a proof. So before lint names a pass, it
// runs it.
#include "passes/lint/check.h"

#include "passes/plan/pipeline.h"
#include "passes/plan/preset.h"

void lint_offer(Lint *lint, Cure cure) {
    cure.remark = lint->remarks.count - 1;
    VECTOR_PUSH(lint->cx, &lint->cures, cure);
}

static bool shows_cure(const Remark *remark, const Remark *advice, const Cure *cure,
                       const Step *last) {
    return remark->status == REMARK_APPLIED && remark->function == advice->function &&
           strcmp(remark->pass, last->pass->name) == 0 &&
           (!cure->is_local || remark->location == advice->location) &&
           (!cure->about || strstr(remark->message, cure->about));
}

static bool works(FunctionState *state, const Remark *advice, const Cure *cure) {
    Runner *runner = state->runner;
    Steps steps = {0};
    pipeline_parse(runner->cx, &steps, cure->pipeline, 0);
    const size_t first = runner->remarks.count;
    const Checkpoint checkpoint = runner_begin_trial(state);
    runner_run(runner, &steps, state);
    bool has_worked = false;
    for (size_t i = first; i < runner->remarks.count; i++)
        has_worked |= shows_cure(&runner->remarks.items[i], advice, cure, &VECTOR_LAST(&steps));
    runner_roll_back(state, &checkpoint);
    return has_worked;
}

void lint_try_cures(Lint *lint) {
    Context *cx = lint->cx;
    if (!lint->cures.count)
        return;
    Settings settings = *lint->settings;
    Runner *runner = preset_create_runner(cx, &settings);
    Map states = {0};
    FOR_EACH (state, &runner->functions)
        map_put(cx, &states, state->function->name->text, state);
    const size_t diagnostics = cx->diagnostics.count;
    FOR_EACH (cure, &lint->cures) {
        Remark *advice = &lint->remarks.items[cure->remark];
        FunctionState *state = map_get(&states, advice->function);
        settings.relaunch = cure->needs_relaunch ? RELAUNCH_ADD : RELAUNCH_NEVER;
        if (state && works(state, advice, cure))
            advice->message = string_format(cx, "%s, or run -p %s%s", advice->message,
                                            cure->spelling ? cure->spelling : cure->pipeline,
                                            cure->needs_relaunch ? " --relaunch" : "");
    }
    cx->diagnostics.count = diagnostics;
}
