// One step on one function, all or nothing. The pass's edits stand only if the function still
// checks, the fences were kept, its barriers stand where PoCL compiles them right, and the macros
// that it depends on can be pinned.
#include "passes/framework/runner.h"

typedef struct Transaction {
    PassRun run;
    EditMark mark;
    const char *upkeep_obstacle;
} Transaction;

static void attempt(Context *cx, void *data) {
    Transaction *transaction = data;
    PassRun *run = &transaction->run;
    const Upkeep *upkeep = run->state->runner->upkeep;
    upkeep->before(run);
    run->step->pass->run(run);
    if (!edit_changed_since(cx, transaction->mark))
        return;
    if (edit_strayed_since(cx, transaction->mark, run->function))
        context_fail(cx, 0, "another function would change");
    pass_refresh(run);
    transaction->upkeep_obstacle = upkeep->after(run);
}

static PinObstacle find_obstacle(const Transaction *transaction) {
    const FunctionState *state = transaction->run.state;
    const Step *step = transaction->run.step;
    if (transaction->upkeep_obstacle)
        return (PinObstacle){transaction->upkeep_obstacle, NULL};
    FOR_EACH (fenced, &state->fenced)
        if (!node_is_live(*fenced) || ((*fenced)->flags & (NODE_DIRTY | NODE_FRESH)))
            return (PinObstacle){"it would change code that '// clopt off' fences", NULL};
    return pins_obstacle(state->runner->pins, state->function, step_keeps_macros(step));
}

// Running out of memory is no fault of the pass, and ends the whole rewrite.
static PinObstacle explain_failure(Context *cx) {
    if (cx->out_of_memory || !cx->limit)
        context_unwind(cx);
    return (PinObstacle){string_format(cx, "the result would not be valid: %s",
                                       VECTOR_LAST(&cx->diagnostics).message),
                         NULL};
}

void transaction_retract(FunctionState *state, size_t first_remark, PinObstacle why) {
    Remarks *remarks = &state->runner->remarks;
    const char *message = remark_refusal(state->runner->cx, why.reason, why.flag);
    for (size_t i = first_remark; i < remarks->count; i++) {
        Remark *remark = &remarks->items[i];
        if (remark->status == REMARK_APPLIED && remark->function == state->function->name->text)
            *remark = (Remark){remark->location, remark->function, remark->pass,
                               REMARK_DECLINED,  message,          .flag = why.flag};
    }
}

static void record(FunctionState *state, const Pass *pass) {
    Outcome *outcome = &state->outcome;
    outcome->needs_note |= (pass->flags & PASS_MERGES) != 0;
    FOR_EACH (name, &outcome->passes)
        if (strcmp(*name, pass->name) == 0)
            return;
    VECTOR_PUSH(state->runner->cx, &outcome->passes, pass->name);
}

static void commit(FunctionState *state, const Step *step) {
    Runner *runner = state->runner;
    if (step->pass->flags & PASS_MERGES)
        FOR_EACH (merged, &state->merges)
            record(state, merged->pass);
    record(state, step->pass);
    state->outcome.is_changed = true;
    runner->upkeep->settle(runner->cx, state->function);
    if (!state->is_on_trial)
        pins_require(runner->pins, state->function);
    FOR_EACH (warning, &state->warnings)
        VECTOR_PUSH(runner->cx, &runner->cx->diagnostics, *warning);
}

static bool has_applied_since(const Remarks *remarks, size_t first) {
    for (size_t i = first; i < remarks->count; i++)
        if (remarks->items[i].status == REMARK_APPLIED)
            return true;
    return false;
}

static bool may_start(PassRun *run) {
    if (runner_find_obstacle(run->state))
        return pass_declined(run, run->function, "%s", run->state->obstacle);
    // Such passes reason about the launch, which a caller's launch is not.
    if ((run->step->pass->flags & PASS_KERNELS_ONLY) && run->function->symbol->is_called)
        return pass_declined(run, run->function, "another function calls this kernel");
    return true;
}

bool transaction_run(FunctionState *state, const Step *step) {
    Runner *runner = state->runner;
    Context *cx = runner->cx;
    Transaction transaction = {{cx, runner->settings, state->function, step, state->merges,
                                settings_hint(runner->settings, state->function->name->text),
                                .state = state},
                               .mark = edit_mark(cx)};
    if (!may_start(&transaction.run))
        return false;
    const Outcome before = state->outcome;
    const size_t remarks = runner->remarks.count, diagnostics = cx->diagnostics.count;
    state->warnings.count = 0;

    const bool finished = context_try(cx, attempt, &transaction);
    const bool is_changed = edit_changed_since(cx, transaction.mark);
    const PinObstacle obstacle = !finished    ? explain_failure(cx)
                                 : is_changed ? find_obstacle(&transaction)
                                              : (PinObstacle){0};
    if (is_changed || !finished)
        runner_outdate(state);
    if (obstacle.reason) {
        edit_undo(cx, transaction.mark);
        pass_refresh(&transaction.run);
        if (!has_applied_since(&runner->remarks, remarks))
            pass_applied(&transaction.run, state->function, "%s", obstacle.reason);
        transaction_retract(state, remarks, obstacle);
    }
    cx->diagnostics.count = diagnostics; // checking again repeats what the first check said
    if (!obstacle.reason && !is_changed) {
        transaction_retract(state, remarks, (PinObstacle){"it would change nothing", NULL});
        // A limit on the group is a fact about what earlier steps wrote.
        if (before.is_changed && state->outcome.group_limit != before.group_limit)
            return true;
    }
    if (obstacle.reason || !is_changed) {
        state->outcome = before;
        return false;
    }
    commit(state, step);
    return true;
}
