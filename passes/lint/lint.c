// The table of checks, and the loop that runs them over a unit.
#include "passes/lint/check.h"

#include <stdlib.h>
#include <string.h>

typedef enum CheckScope {
    ANYWHERE = 0,
    IN_KERNELS = 1 << 0,
    ON_GPUS = 1 << 1,
} CheckScope;

static const struct {
    const char *name;
    void (*run)(Lint *lint);
    unsigned scope; // CheckScope bits
} CHECKS[] = {
    {"strided-access", lint_strided_access, IN_KERNELS | ON_GPUS},
    {"narrow-access", lint_narrow_access, IN_KERNELS | ON_GPUS},
    {"bank-conflict", lint_bank_conflict, IN_KERNELS | ON_GPUS},
    {"unshared-local", lint_unshared_local, IN_KERNELS},
    {"private-spill", lint_private_spill, ON_GPUS},
    {"missing-restrict", lint_missing_restrict, IN_KERNELS},
    {"divergent-branch", lint_divergent_branch, IN_KERNELS},
    {"divergent-barrier", lint_divergent_barrier, IN_KERNELS},
    {"float-truncation", lint_float_truncation, ANYWHERE},
    {"double-literal", lint_double_literal, ANYWHERE},
    {"wide-vector", lint_wide_vector, ANYWHERE},
    {"mad-enable", lint_mad_enable, ANYWHERE},
    {"denormals", lint_denormals, ANYWHERE},
    {"constant-argument", lint_constant_argument, IN_KERNELS},
    {"missing-group-size", lint_missing_group_size, IN_KERNELS},
    {"small-launch", lint_small_launch, IN_KERNELS},
};

Strings lint_names(Context *cx) {
    Strings names = {0};
    for (size_t i = 0; i < LENGTH_OF(CHECKS); i++)
        VECTOR_PUSH(cx, &names, CHECKS[i].name);
    return names;
}

static bool has_token_flag(const Context *cx, const Node *node, unsigned flags) {
    return cx->tokens->tokens.items[node->span.first].flags & flags;
}

bool lint_advise(Lint *lint, const void *subject, const Node *at, const char *format, ...) {
    Context *cx = lint->cx;
    if (has_token_flag(cx, at, TOKEN_IN_HEADER | TOKEN_FENCED) ||
        !map_add(cx, lint->advised, subject))
        return false;
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(cx, format, arguments);
    va_end(arguments);
    VECTOR_PUSH(cx, &lint->remarks,
                (Remark){.location = node_location(cx, at),
                         .function = lint->function->name->text,
                         .pass = lint->name,
                         .status = REMARK_ADVICE,
                         .message = message});
    return true;
}

static bool is_listed(const Strings *names, const char *name) {
    FOR_EACH (listed, names)
        if (strcmp(*listed, name) == 0)
            return true;
    return false;
}

// Returns the CheckScope bits that hold there.
static unsigned enter_function(Lint *lint, const Node *function) {
    const Target *target = lint->settings->target;
    lint->function = function;
    lint->uniformity = uniformity_analyze(lint->cx, function);
    lint->hint = settings_hint(lint->settings, function->name->text);
    unsigned scope =
        (function->symbol->is_kernel ? IN_KERNELS : 0) | (target->kind == TARGET_GPU ? ON_GPUS : 0);
    if (scope == (IN_KERNELS | ON_GPUS)) {
        lint->shape = group_shape(lint->cx, function, lint->hint);
        lint->global_sites =
            wave_trace(lint->cx, function, SPACE_GLOBAL, &lint->shape, target->wave, lint->hint);
    }
    return scope;
}

static int compare_remarks(const void *left, const void *right) {
    const Remark *first = left, *second = right;
    if (first->location != second->location)
        return first->location < second->location ? -1 : 1;
    int order = strcmp(first->pass, second->pass);
    return order ? order : strcmp(first->message, second->message);
}

Remarks lint_unit(Context *cx, const Settings *settings, const Strings *disabled) {
    Lint lint = {.cx = cx, .settings = settings};
    Map advised[LENGTH_OF(CHECKS)] = {{0}};
    FOR_EACH_CHILD (function, cx->unit) {
        if (function->kind != NODE_FUNCTION || (function->flags & NODE_FROZEN) ||
            has_token_flag(cx, function, TOKEN_IN_HEADER))
            continue;
        unsigned scope = enter_function(&lint, function);
        for (size_t i = 0; i < LENGTH_OF(CHECKS); i++) {
            if ((CHECKS[i].scope & ~scope) || is_listed(disabled, CHECKS[i].name))
                continue;
            lint.name = CHECKS[i].name;
            lint.advised = &advised[i];
            CHECKS[i].run(&lint);
        }
    }
    lint_try_cures(&lint);
    if (lint.remarks.count > 0)
        qsort(lint.remarks.items, lint.remarks.count, sizeof(Remark), compare_remarks);
    return lint.remarks;
}
