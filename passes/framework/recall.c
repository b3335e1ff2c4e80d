// Recognises what an earlier run has written, so that a second run with the same options changes
// nothing and states the same rules.
//
// A function that was rewritten in place is left alone by presets and by the passes that rewrote
// it. Other passes go on from its rule. A variant is always left alone, and so is its original with
// all that it uses, for as long as the checksum shows that the variant still stands for it.
#include <string.h>

#include "passes/framework/checksum.h"
#include "passes/framework/runner.h"

static void leave_alone(FunctionState *state, const char *reason) {
    if (!state->obstacle)
        state->obstacle = reason;
}

static void warn(const FunctionState *state, const char *message) {
    Context *cx = state->runner->cx;
    if (!cx->options->no_warnings)
        context_report(cx, SEVERITY_WARNING, node_location(cx, state->function), "%s", message);
}

static bool repeats(const Note *note, const Step *step) {
    if (!step->pass || !note->passes.count)
        return true;
    FOR_EACH (pass, &note->passes)
        if (strcmp(*pass, step->pass->name) == 0)
            return true;
    return false;
}

static void recall_rewritten(FunctionState *state, const Steps *steps) {
    Context *cx = state->runner->cx;
    const Note *note = state->note;
    Outcome *outcome = &state->outcome;
    FOR_EACH (step, steps)
        if ((!step->function || name_is(state->function->name, step->function)) &&
            repeats(note, step))
            leave_alone(state,
                        "clopt has rewritten the function already, as the comment above it says");
    FOR_EACH (pass, &note->passes)
        VECTOR_PUSH(cx, &outcome->passes, *pass);
    if (!note->rule)
        return;
    outcome->group_limit = note->rule->group_limit;
    outcome->has_rule = launch_rule_changes_launch(note->rule);
    outcome->rule = launch_rule_copy(cx, note->rule);
    outcome->rule.earlier = note->rule;
}

static void recall_variant(FunctionState *state, const Map *index, const Map *states) {
    Runner *runner = state->runner;
    Context *cx = runner->cx;
    const Note *note = state->note;
    const char *variant = state->function->name->text;
    const Nodes reached = checksum_reach(cx, index, note->original);
    leave_alone(state, string_format(cx, "clopt has made this kernel from '%s'", note->original));
    if (!reached.count || !note->rule)
        return;
    if (checksum_of(cx, &reached) != note->checksum) {
        warn(state, string_format(cx,
                                  "'%s' may have changed since clopt made '%s' of it, so no launch "
                                  "rule leads there any more; delete '%s'",
                                  note->original, variant, variant));
        return;
    }
    VECTOR_PUSH(cx, &runner->recalled_rules, *note->rule);
    const char *reason = string_format(
        cx, "clopt has made '%s' of this code already; delete that kernel to start over", variant);
    Nodes kept = checksum_reach(cx, index, variant);
    FOR_EACH (declaration, &reached)
        VECTOR_PUSH(cx, &kept, *declaration);
    FOR_EACH (declaration, &kept)
        if (map_has(states, *declaration))
            leave_alone(map_get(states, *declaration), reason);
}

bool runner_was_replaced(const FunctionState *state) {
    return state->note && state->note->rule && launch_rule_changes_launch(state->note->rule);
}

void runner_recall(Runner *runner, const Steps *steps) {
    Context *cx = runner->cx;
    Map states = {0};
    bool has_variants = false;
    FOR_EACH (state, &runner->functions) {
        state->note = note_read(cx, state->function);
        map_put(cx, &states, state->function, state);
        if (!state->note)
            continue;
        has_variants |= state->note->original != NULL;
        if (state->note->is_garbled) {
            leave_alone(state, "the launch rule above the kernel cannot be read");
            warn(state, "the launch rule in the comment above this kernel has been edited, so "
                        "clopt cannot state it again");
        } else if (!state->note->original) {
            recall_rewritten(state, steps);
        }
    }
    const Map index = has_variants ? checksum_index(cx) : (Map){0};
    FOR_EACH (state, &runner->functions)
        if (state->note && state->note->original)
            recall_variant(state, &index, &states);
}
