// What a check of lint is given, and the checks themselves. Each looks at one function.
#ifndef CLOPT_PASSES_LINT_CHECK_H
#define CLOPT_PASSES_LINT_CHECK_H

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/uniformity.h"
#include "passes/analysis/wave.h"
#include "passes/lint/lint.h"

// A pipeline that may do what a piece of advice asks for. It is named only if it is seen to.
typedef struct Cure {
    const char *pipeline; // its last step must apply
    const char *spelling; // for the user, if that differs
    const char *about;    // what that step's remark must mention, or NULL
    bool is_local;        // the remark must stand where the advice does
    bool needs_relaunch;
    size_t remark; // the index of the advice
} Cure;

typedef struct Lint {
    Context *cx;
    const Settings *settings;
    const Node *function;
    const LaunchHint *hint; // or NULL
    const Uniformity *uniformity;
    // Of a kernel on a GPU:
    GroupShape shape;
    WaveSites global_sites;

    const char *name; // of the check that is running
    Map *advised;     // its subjects so far
    Remarks remarks;
    VECTOR(Cure) cures;
} Lint;

// Gives the reason and the remedy, once for each `subject`: a symbol, a node, the function, or the
// unit. Says nothing about headers and fenced code. Returns whether it has said something.
bool lint_advise(Lint *lint, const void *subject, const Node *at, const char *format, ...)
    PRINTF_LIKE(4);

// cure.c
// For the advice that was just given.
void lint_offer(Lint *lint, Cure cure);
// Tries each cure, takes its edits back, and adds it to its advice if it has worked.
void lint_try_cures(Lint *lint);

// memory.c
void lint_strided_access(Lint *lint);
void lint_narrow_access(Lint *lint);
void lint_bank_conflict(Lint *lint);
void lint_unshared_local(Lint *lint);
void lint_private_spill(Lint *lint);
void lint_missing_restrict(Lint *lint);

// control.c
void lint_divergent_branch(Lint *lint);
void lint_divergent_barrier(Lint *lint);

// numbers.c
void lint_float_truncation(Lint *lint);
void lint_double_literal(Lint *lint);
void lint_wide_vector(Lint *lint);
void lint_mad_enable(Lint *lint);
void lint_denormals(Lint *lint);

// launch.c
void lint_constant_argument(Lint *lint);
void lint_missing_group_size(Lint *lint);
void lint_small_launch(Lint *lint);

#endif
