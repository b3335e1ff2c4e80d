// The framework's services to a running pass.
#include "passes/framework/runner.h"

static bool touches_fence(const PassRun *run, const Node *node) {
    FOR_EACH (fenced, &run->state->fenced)
        if (node_contains(node, *fenced) || node_contains(*fenced, node))
            return true;
    return false;
}

bool pass_may_edit(const PassRun *run, const Node *node) {
    return !node_is_in_fallback(node) && !touches_fence(run, node);
}

bool pass_selects(PassRun *run, const Node *candidate) {
    const uint32_t line = candidate == run->function ? 0 : run->step->line;
    if (line && source_position(run->cx, node_location(run->cx, candidate)).line != line)
        return false;
    if (node_is_in_fallback(candidate))
        return false;
    return !touches_fence(run, candidate) ||
           pass_declined(run, candidate, "'// clopt off' fences this code");
}

// Code that was inlined from a header is pointed at where it now stands.
static Location location_in_file(const PassRun *run, const Node *at) {
    const Token *tokens = run->cx->tokens->tokens.items;
    while (at && (!at->span.first || (tokens[at->span.first].flags & TOKEN_IN_HEADER)))
        at = at->parent;
    return node_location(run->cx, at ? at : run->function);
}

static Remark *add_remark(PassRun *run, const Node *at, RemarkStatus status, const char *message) {
    Remarks *remarks = &run->state->runner->remarks;
    const Remark remark = {location_in_file(run, at), run->function->name->text,
                           run->step->pass->name, status, .message = message};
    VECTOR_PUSH(run->cx, remarks, remark);
    return &VECTOR_LAST(remarks);
}

Remark *pass_applied(PassRun *run, const Node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(run->cx, format, arguments);
    va_end(arguments);
    return add_remark(run, at, REMARK_APPLIED, message);
}

bool pass_declined(PassRun *run, const Node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(run->cx, format, arguments);
    va_end(arguments);
    add_remark(run, at, REMARK_DECLINED, message);
    return false;
}

Remark *pass_skipped(PassRun *run, const Node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(run->cx, format, arguments);
    va_end(arguments);
    Remark *remark = add_remark(run, at, REMARK_DECLINED, message);
    remark->rank = RANK_ROUTINE;
    return remark;
}

bool pass_needs_flag(PassRun *run, const Node *at, const char *flag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *reason = string_format_list(run->cx, format, arguments);
    va_end(arguments);
    const char *message = remark_refusal(run->cx, reason, flag);
    add_remark(run, at, REMARK_DECLINED, message)->flag = flag;
    return false;
}

void pass_warn(PassRun *run, const Node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(run->cx, format, arguments);
    va_end(arguments);
    const Diagnostic warning = {SEVERITY_WARNING, location_in_file(run, at), message};
    if (!run->cx->options->no_warnings)
        VECTOR_PUSH(run->cx, &run->state->warnings, warning);
}

void pass_leave_note(PassRun *run) {
    run->state->outcome.needs_note = true;
}

void pass_refresh(PassRun *run) {
    sema_function(run->cx, run->function);
}

// A name that file scope knows is a built-in, or a function that a pass added.
static bool is_taken(PassRun *run, Name *name) {
    return name->is_written || name->was_macro || map_has(&run->state->names, name) ||
           sema_lookup(run->cx, run->function, name);
}

Name *pass_fresh_name(PassRun *run, const char *stem) {
    Context *cx = run->cx;
    Map *names = &run->state->names;
    Name *name = name_of(cx, stem);
    unsigned *number = map_get(names, name);
    if (!number) {
        const bool is_free = !is_taken(run, name);
        number = NEW(cx, unsigned);
        *number = 2;
        map_put(cx, names, name, number);
        VECTOR_PUSH(cx, &run->state->given_names, name);
        if (is_free)
            return name;
    }
    const bool ends_in_digit = strchr("0123456789", stem[strlen(stem) - 1]);
    do
        name = name_of(cx, string_format(cx, ends_in_digit ? "%s_%u" : "%s%u", stem, (*number)++));
    while (is_taken(run, name));
    map_add(cx, names, name);
    VECTOR_PUSH(cx, &run->state->given_names, name);
    return name;
}

static Node *add_function(PassRun *run, Node *function, uint32_t index) {
    function = edit_insert_child(run->cx, run->cx->unit, index, function);
    function->flags |= NODE_ADDED;
    function->name->is_written = true; // no other function's passes may take the name
    sema_function(run->cx, function);
    VECTOR_PUSH(run->cx, &run->state->outcome.added, function);
    return function;
}

Node *pass_add_helper(PassRun *run, Node *function) {
    return add_function(run, function, node_index(run->function));
}

Node *pass_add_kernel(PassRun *run, Node *function, const LaunchRule *rule) {
    VECTOR_PUSH(run->cx, &run->state->outcome.added_rules, *rule);
    return add_function(run, function, node_index(run->function) + 1);
}
