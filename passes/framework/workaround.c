#include "passes/framework/workaround.h"

// A kernel that is at risk as its author wrote it.
typedef struct Original {
    const FunctionState *state;
    Nodes helpers;
} Original;

struct Treatment {
    Runner *runner;
    const Workaround *workaround;
    Map ailing;                 // the FUNCTIONs that needed it before the first step
    VECTOR(Original) originals; // that have helpers
    Map states; // by FUNCTION; one that a pass has added has the state that it stems from
    Map mended; // FUNCTIONs
    bool has_acted;
};

// ---- What is at risk ----

static bool is_changed(const Treatment *treatment, const Node *function) {
    const FunctionState *state = map_get(&treatment->states, function);
    return state && state->outcome.is_changed && !state->obstacle;
}

static bool is_needed(const Treatment *treatment, const Node *function) {
    const Runner *runner = treatment->runner;
    const FunctionState *state = map_get(&treatment->states, function);
    // The tree of one that has an obstacle may hold changes that were withdrawn.
    if (state && (state->obstacle || !treatment->workaround->pass.run))
        return map_has(&treatment->ailing, state->function);
    return !map_has(&treatment->mended, function) &&
           treatment->workaround->is_needed(runner->cx, runner->settings, function);
}

static bool is_any(const Treatment *treatment, const Nodes *functions,
                   bool (*holds)(const Treatment *treatment, const Node *function)) {
    FOR_EACH (function, functions)
        if (holds(treatment, *function))
            return true;
    return false;
}

// `functions` are a kernel and its helpers.
static bool is_at_risk(const Treatment *treatment, const Nodes *functions) {
    const Runner *runner = treatment->runner;
    const FunctionTest is_exposed = treatment->workaround->is_exposed;
    return is_any(treatment, functions, is_needed) &&
           (!is_exposed || is_exposed(runner->cx, runner->settings, functions->items[0]));
}

Treatment *workaround_prepare(Runner *runner, const Workaround *workaround) {
    Context *cx = runner->cx;
    Treatment *treatment = NEW(cx, Treatment);
    *treatment = (Treatment){runner, .workaround = workaround};
    FOR_EACH (state, &runner->functions) {
        if (is_needed(treatment, state->function))
            map_add(cx, &treatment->ailing, state->function);
        if (!state->function->symbol->is_kernel)
            continue;
        const Nodes functions = function_with_callees(cx, state->function);
        const Nodes helpers = {functions.items + 1, functions.count - 1, 0};
        if (helpers.count > 0 && is_at_risk(treatment, &functions))
            VECTOR_PUSH(cx, &treatment->originals, (Original){state, helpers});
    }
    return treatment;
}

// ---- Mending ----

static void withdraw(Treatment *treatment, const Nodes *functions, const Node *culprit) {
    const char *reason = string_format(treatment->runner->cx, "'%s' %s", culprit->name->text,
                                       treatment->workaround->ailment);
    FOR_EACH (function, functions) {
        if (is_changed(treatment, *function)) {
            runner_withdraw(map_get(&treatment->states, *function), reason);
            treatment->has_acted = true;
        }
    }
}

static bool mend(Treatment *treatment, const Node *function) {
    FunctionState *state = map_get(&treatment->states, function);
    if (!state || state->function != function || state->obstacle ||
        !treatment->workaround->pass.run ||
        !transaction_run(state, &(Step){.pass = &treatment->workaround->pass}))
        return false;
    map_add(treatment->runner->cx, &treatment->mended, function);
    treatment->has_acted = true;
    return true;
}

// Callees first, since a caller may need nothing more.
static void mend_or_withdraw(Treatment *treatment, const Nodes *functions) {
    for (size_t i = functions->count; i-- > 0;) {
        const Node *function = functions->items[i];
        if (is_needed(treatment, function) && !mend(treatment, function)) {
            withdraw(treatment, functions, function);
            return;
        }
    }
}

// One that stays in the file, beside its variant or for good, cannot be mended itself.
static void treat_original(Treatment *treatment, const Original *original) {
    const FunctionState *state = original->state;
    const bool stays = state->obstacle || (state->outcome.has_rule && runner_keeps_original(state));
    if (!stays || !is_any(treatment, &original->helpers, is_changed))
        return;
    if (map_has(&treatment->ailing, state->function))
        withdraw(treatment, &original->helpers, state->function);
    else
        mend_or_withdraw(treatment, &original->helpers);
}

static void treat_kernel(Treatment *treatment, const Node *kernel) {
    const FunctionState *state = map_get(&treatment->states, kernel);
    const Workaround *workaround = treatment->workaround;
    if (state && state->outcome.has_rule && workaround->is_lifted_by &&
        workaround->is_lifted_by(&state->outcome.rule))
        return;
    const Nodes functions = function_with_callees(treatment->runner->cx, kernel);
    if (is_any(treatment, &functions, is_changed) && is_at_risk(treatment, &functions))
        mend_or_withdraw(treatment, &functions);
}

bool workaround_apply(Treatment *treatment) {
    Context *cx = treatment->runner->cx;
    FOR_EACH (state, &treatment->runner->functions) {
        map_put(cx, &treatment->states, state->function, state);
        FOR_EACH (added, &state->outcome.added)
            map_put(cx, &treatment->states, *added, state);
    }
    // A header's kernel has no state, but may call a helper that has changed.
    Nodes kernels = {0};
    FOR_EACH_CHILD (function, cx->unit) {
        const FunctionState *state = map_get(&treatment->states, function);
        if (function->kind == NODE_FUNCTION && function->symbol->is_kernel &&
            !(state && state->obstacle))
            VECTOR_PUSH(cx, &kernels, function);
    }
    treatment->has_acted = false;
    FOR_EACH (original, &treatment->originals)
        treat_original(treatment, original);
    FOR_EACH (kernel, &kernels)
        treat_kernel(treatment, *kernel);
    return treatment->has_acted;
}
