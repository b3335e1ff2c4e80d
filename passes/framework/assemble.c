// Gives the unit its final form, once the passes have rewritten each function in place.
#include <ctype.h>

#include "passes/framework/runner.h"

void runner_withdraw(FunctionState *state, const char *reason) {
    state->obstacle = reason;
    transaction_retract(state, 0, (PinObstacle){reason, NULL});
}

// It is no step of any pipeline, since a reshaped kernel is not right without it.
extern const Pass pass_replay;

void runner_finish(Runner *runner) {
    const Step step = {.pass = &pass_replay};
    FOR_EACH (state, &runner->functions) {
        if (!state->outcome.reshaping.is_begun)
            continue;
        const size_t remarks = runner->remarks.count;
        if (!transaction_run(state, &step) && runner->remarks.count > remarks)
            runner_withdraw(state, VECTOR_LAST(&runner->remarks).message);
    }
}

static void restore(Context *cx, const FunctionState *state) {
    edit_replace(cx, state->function, state->pristine);
    FOR_EACH (added, &state->outcome.added)
        edit_remove(cx, *added);
}

static void state_rule(Context *cx, Assembly *assembly, const Node *kernel,
                       const LaunchRule *rule) {
    char *note = string_format(cx, "%s.", launch_rule_describe(cx, rule));
    note[0] = (char)toupper((unsigned char)note[0]);
    map_put(cx, &assembly->notes, kernel, note);
    VECTOR_PUSH(cx, &assembly->rules, *rule);
}

static Name *variant_name(Context *cx, const Name *kernel) {
    Name *name = name_of(cx, string_format(cx, "%s_opt", kernel->text));
    for (int number = 2; name->is_written || name->was_macro; number++)
        name = name_of(cx, string_format(cx, "%s_opt%d", kernel->text, number));
    return name;
}

static void assemble_rule(Runner *runner, const FunctionState *state, Assembly *assembly) {
    Context *cx = runner->cx;
    Node *kernel = state->function;
    const Outcome *outcome = &state->outcome;
    LaunchRule rule = outcome->has_rule ? outcome->rule : launch_rule_identity(kernel->name->text);
    rule.group_limit = outcome->group_limit;
    if (outcome->has_rule && settings_keep_original(runner->settings)) {
        Node *original = edit_replace(cx, kernel, state->pristine);
        kernel = edit_insert_after(cx, original, kernel);
        kernel->flags |= NODE_ADDED;
        edit_rename(cx, kernel, variant_name(cx, original->name));
        rule.variant = kernel->name->text;
    }
    state_rule(cx, assembly, kernel, &rule);
}

Assembly runner_assemble(Runner *runner, size_t kept) {
    Context *cx = runner->cx;
    Assembly assembly = {0};
    for (size_t i = 0; i < runner->functions.count; i++) {
        const FunctionState *state = &runner->functions.items[i];
        if (!state->outcome.is_changed)
            continue;
        if (i >= kept || state->obstacle) {
            restore(cx, state);
            continue;
        }
        assembly.is_changed = true;
        if (state->outcome.has_rule || state->outcome.group_limit)
            assemble_rule(runner, state, &assembly);
        FOR_EACH (rule, &state->outcome.added_rules)
            FOR_EACH (added, &state->outcome.added)
                if (name_is((*added)->name, rule->variant))
                    state_rule(cx, &assembly, *added, rule);
    }
    return assembly;
}
