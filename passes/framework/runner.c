// Decides which step runs on which function, and in what order.
#include "passes/framework/runner.h"

#include "passes/analysis/contraction.h"
#include "passes/framework/pipeline.h"
#include "passes/plan/preset.h"

static bool has_flag(const Context *cx, uint32_t token, TokenFlag flag) {
    return cx->tokens->tokens.items[token].flags & flag;
}

static const char *find_obstacle(Context *cx, const Node *function) {
    const Span span = function->span;
    if (function->flags & NODE_FROZEN)
        return "the function holds blocks, assembly or other code that is not looked into";
    bool is_all_fenced = true;
    for (uint32_t token = span.first; token <= span.last; token++) {
        if (has_flag(cx, token, TOKEN_IN_HEADER))
            return "part of the function comes from a header";
        is_all_fenced &= has_flag(cx, token, TOKEN_FENCED);
    }
    if (is_all_fenced)
        return "the function is fenced off by '// clopt off'";
    FOR_EACH (pragma, &cx->tokens->pragmas)
        if (span.first < pragma->before && pragma->before <= span.last)
            return string_format(cx, "the function holds '#pragma %s', whose reach must not change",
                                 pragma->text);
    return NULL;
}

static Nodes find_fenced(Context *cx, const Node *function) {
    Nodes fenced = {0};
    uint32_t token = function->span.first;
    while (token <= function->span.last && !has_flag(cx, token, TOKEN_FENCED))
        token++;
    for (Node *node = token <= function->span.last ? node_next(function, function) : NULL; node;) {
        const bool is_fenced = has_flag(cx, node->span.first, TOKEN_FENCED) &&
                               has_flag(cx, node->span.last, TOKEN_FENCED);
        if (is_fenced)
            VECTOR_PUSH(cx, &fenced, node);
        node = is_fenced ? node_skip(function, node) : node_next(function, node);
    }
    return fenced;
}

static void add_functions(Runner *runner, bool kernels) {
    Context *cx = runner->cx;
    FOR_EACH_CHILD (function, cx->unit) {
        if (function->kind != NODE_FUNCTION || function->symbol->is_kernel != kernels ||
            has_flag(cx, function->span.last, TOKEN_IN_HEADER))
            continue;
        const FunctionState state = {runner, function, node_clone(cx, function),
                                     find_obstacle(cx, function),
                                     .fenced = find_fenced(cx, function)};
        VECTOR_PUSH(cx, &runner->functions, state);
    }
}

static void collect_unknown_names(Runner *runner) {
    FOR_EACH_NODE (node, runner->cx->unit)
        if (node->kind == NODE_NAME && node->symbol && node->symbol->kind == SYMBOL_UNKNOWN)
            map_add(runner->cx, &runner->unknown_names, node->name);
}

Runner *runner_create(Context *cx, const Settings *settings) {
    Runner *runner = NEW(cx, Runner);
    *runner = (Runner){cx, settings, .pins = pins_create(cx)};
    contraction_mark(cx->unit);
    add_functions(runner, false);
    add_functions(runner, true);
    collect_unknown_names(runner);
    return runner;
}

static bool holds_line(Context *cx, const Node *function, uint32_t line) {
    return source_position(cx, token_extent(cx->tokens, function->span.first).begin).line <= line &&
           line <= source_position(cx, token_extent(cx->tokens, function->span.last).end).line;
}

static bool applies_to(Context *cx, const Step *step, const Node *function) {
    if (step->pass && (step->pass->flags & PASS_KERNELS_ONLY) && !function->symbol->is_kernel)
        return false;
    return (!step->function || name_is(function->name, step->function)) &&
           (!step->line || holds_line(cx, function, step->line));
}

static bool merges(const Step *step) {
    return step->pass && (step->pass->flags & PASS_MERGES);
}

static bool has_later_merge(Context *cx, const Steps *steps, size_t index, const Node *function) {
    while (++index < steps->count)
        if (merges(&steps->items[index]) && applies_to(cx, &steps->items[index], function))
            return true;
    return false;
}

// For a step that has run and made no remark: its function or line may be mistyped.
static void warn_of_idle_scope(Runner *runner, const Step *step) {
    Context *cx = runner->cx;
    const char *path = cx->tokens->main->path;
    if ((!step->function && !step->line) || cx->options->no_warnings)
        return;
    Strings names = {0};
    bool has_function = false;
    FOR_EACH (state, &runner->functions) {
        has_function |= applies_to(cx, step, state->function);
        VECTOR_PUSH(cx, &names, state->function->name->text);
    }
    if (!has_function)
        context_report(cx, SEVERITY_WARNING, 0, "the step '%s' matches no function of %s%s",
                       step_spell(cx, step), path,
                       step->function ? string_suggestion(cx, step->function, &names) : "");
    else if (step->line && !merges(step)) // a merge may be waiting for a later one
        context_report(cx, SEVERITY_WARNING, 0, "the step '%s' met no candidate on that line of %s",
                       step_spell(cx, step), path);
}

// `only` is the one function to run on, or NULL for all.
static void run_step(Runner *runner, const Steps *steps, size_t index, FunctionState *only) {
    Context *cx = runner->cx;
    const Step *step = &steps->items[index];
    FunctionState *first = only ? only : runner->functions.items;
    bool is_changed = false;
    for (size_t i = 0; i < (only ? 1 : runner->functions.count); i++) {
        FunctionState *state = &first[i];
        if (!applies_to(cx, step, state->function))
            continue;
        if (merges(step))
            VECTOR_PUSH(cx, &state->merges, *step);
        if (merges(step) && has_later_merge(cx, steps, index, state->function))
            continue;
        is_changed |= transaction_run(state, step);
        if (merges(step))
            state->merges = (Steps){0};
    }
    VECTOR_PUSH(cx, &runner->steps, *step);
    if (is_changed && runner->observe)
        runner->observe(runner, step);
}

static void run_steps(Runner *runner, const Steps *steps, FunctionState *only) {
    for (size_t i = 0; i < steps->count; i++)
        run_step(runner, steps, i, only);
}

// A preset's later steps are chosen for each kernel, from what its earlier ones have made of it.
static void run_preset(Runner *runner, const Step *preset) {
    size_t kept = runner->remarks.count;
    const Steps common = preset_common_steps(runner->cx, runner->settings, preset);
    run_steps(runner, &common, NULL);
    FOR_EACH (state, &runner->functions) {
        if (!state->function->symbol->is_kernel || state->obstacle ||
            !applies_to(runner->cx, preset, state->function))
            continue;
        for (PresetStage stage = 0; stage < STAGE_COUNT; stage++) {
            const Steps own =
                preset_kernel_steps(runner->cx, runner->settings, preset, state->function, stage);
            run_steps(runner, &own, state);
        }
    }
    for (size_t i = kept; i < runner->remarks.count; i++)
        if (runner->remarks.items[i].rank != RANK_ROUTINE)
            runner->remarks.items[kept++] = runner->remarks.items[i];
    runner->remarks.count = kept;
}

void runner_run(Runner *runner, const Steps *steps) {
    for (size_t i = 0; i < steps->count; i++) {
        const size_t remarks = runner->remarks.count;
        if (steps->items[i].pass)
            run_step(runner, steps, i, NULL);
        else
            run_preset(runner, &steps->items[i]);
        if (runner->remarks.count == remarks)
            warn_of_idle_scope(runner, &steps->items[i]);
    }
}
