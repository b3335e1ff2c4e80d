// Decides which step runs on which function, and in what order.
#include "passes/framework/runner.h"

#include "passes/framework/limits.h"
#include "passes/framework/pins/macro_index.h"
#include "passes/framework/step.h"

static bool has_flag(const Context *cx, uint32_t token, TokenFlag flag) {
    return cx->tokens->tokens.items[token].flags & flag;
}

// Pragmas that change what code means name a setting and its value. One bare word that stands
// before no loop is a mark for some tool of the author's, which compilers pass over.
static bool is_mere_mark(const Context *cx, const Pragma *pragma) {
    const Name *next = cx->tokens->tokens.items[pragma->before].name;
    return !strpbrk(pragma->text, " (") && !name_is(next, "for") && !name_is(next, "while") &&
           !name_is(next, "do") &&
           cx->tokens->tokens.items[pragma->before].kind != TOKEN_LOOP_PRAGMA;
}

static const char *find_obstacle(Context *cx, const Node *function) {
    const Span span = function->span;
    if (function->flags & NODE_FROZEN)
        return "the function holds assembly, blocks or another construct that clopt does not "
               "analyse";
    if (limits_nesting(function) > MAX_NESTING)
        return string_format(cx, "the function nests more than %d levels deep", MAX_NESTING);
    if (header_within(cx, span))
        return "part of the function comes from a header";
    bool is_all_fenced = true;
    for (uint32_t token = span.first; token <= span.last; token++)
        is_all_fenced &= has_flag(cx, token, TOKEN_FENCED);
    if (is_all_fenced)
        return "the function is fenced off by '// clopt off'";
    FOR_EACH (pragma, &cx->tokens->pragmas)
        if (span.first < pragma->before && pragma->before <= span.last && !is_mere_mark(cx, pragma))
            return string_format(cx,
                                 "the function holds '#pragma %s', and a rewrite could change "
                                 "which code that applies to",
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

// A bundled header holds helpers for other programs too.
static bool is_spare_helper(Context *cx, const Node *function) {
    return !function->symbol->is_kernel && !function->symbol->is_called &&
           source_is_borrowed(cx, node_location(cx, function));
}

static void add_functions(Runner *runner, bool kernels) {
    Context *cx = runner->cx;
    FOR_EACH_CHILD (function, cx->unit) {
        if (function->kind != NODE_FUNCTION || function->symbol->is_kernel != kernels ||
            has_flag(cx, function->span.last, TOKEN_IN_HEADER) || is_spare_helper(cx, function))
            continue;
        const FunctionState state = {runner, function, node_clone(cx, function),
                                     find_obstacle(cx, function),
                                     .fenced = find_fenced(cx, function)};
        VECTOR_PUSH(cx, &runner->functions, state);
    }
}

Runner *runner_create(Context *cx, const Settings *settings, const Upkeep *upkeep) {
    Runner *runner = NEW(cx, Runner);
    *runner = (Runner){cx, settings, .pins = pins_create(cx), .upkeep = upkeep};
    // Most of a large unit is tables and helpers of headers, which no rewrite can reach.
    FOR_EACH_CHILD (item, cx->unit)
        if (item->kind == NODE_FUNCTION &&
            (item->symbol->is_called || !has_flag(cx, item->span.last, TOKEN_IN_HEADER)))
            upkeep->settle(cx, item);
    add_functions(runner, false);
    const size_t helpers = runner->functions.count;
    add_functions(runner, true);
    limits_grant_memory(cx, runner->functions.count - helpers);
    return runner;
}

const char *runner_find_obstacle(FunctionState *state) {
    if (!state->obstacle && !limits_leave_memory(state->runner->cx)) {
        state->obstacle = "earlier rewrites have used up the memory for this file";
        state->runner->starved++;
    }
    return state->obstacle;
}

// A survey looks into callees, and at callers.
void runner_outdate(FunctionState *state) {
    FOR_EACH (other, &state->runner->functions)
        if (other == state || other->function->symbol->is_called ||
            state->function->symbol->is_called)
            other->survey = NULL;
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

bool runner_reaches(const FunctionState *state, const Step *step) {
    return applies_to(state->runner->cx, step, state->function);
}

static bool merges(const Step *step) {
    return step->pass && (step->pass->flags & PASS_MERGES);
}

static bool has_later_merge(Context *cx, const Steps *steps, size_t index, const Node *function) {
    const Step *merge = &steps->items[index];
    while (++index < steps->count)
        if (steps->items[index].pass && steps->items[index].pass->run == merge->pass->run &&
            applies_to(cx, &steps->items[index], function))
            return true;
    return false;
}

void runner_warn_of_idle_scope(Runner *runner, const Step *step) {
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

// Runs the step together with the waiting ones that share its function. Others wait on.
static bool run_merged(FunctionState *state, const Step *step) {
    Steps own = {0}, others = {0};
    FOR_EACH (waiting, &state->merges)
        VECTOR_PUSH(state->runner->cx, waiting->pass->run == step->pass->run ? &own : &others,
                    *waiting);
    state->merges = own;
    const bool is_changed = transaction_run(state, step);
    state->merges = others;
    return is_changed;
}

bool runner_run_step(Runner *runner, const Steps *steps, size_t index, FunctionState *only) {
    Context *cx = runner->cx;
    const Step *step = &steps->items[index];
    FunctionState *first = only ? only : runner->functions.items;
    bool is_changed = false;
    pins_begin_step(runner->pins, step_keeps_macros(step));
    for (size_t i = 0; i < (only ? 1 : runner->functions.count); i++) {
        FunctionState *state = &first[i];
        if (!applies_to(cx, step, state->function))
            continue;
        if (merges(step))
            VECTOR_PUSH(cx, &state->merges, *step);
        if (merges(step) && has_later_merge(cx, steps, index, state->function))
            continue;
        is_changed |= merges(step) ? run_merged(state, step) : transaction_run(state, step);
    }
    VECTOR_PUSH(cx, &runner->steps, *step);
    if (is_changed && runner->observe && !(only && only->is_on_trial))
        runner->observe(runner, step);
    return is_changed;
}

void runner_run(Runner *runner, const Steps *steps, FunctionState *only) {
    for (size_t i = 0; i < steps->count; i++)
        runner_run_step(runner, steps, i, only);
}
