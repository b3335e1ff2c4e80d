// fold: computes what is constant, and removes what cannot run.
//
//     const int taps = 2 * RADIUS + 1;          with -DRADIUS=1 -DFAST=1
//     if (FAST)                                 out[i] = in[i] * 3 + 2;
//         out[i] = in[i] * taps + weights[1];
//     else
//         out[i] = 0;
//
// Legal because:
//   - every value is the one that each device would compute, and keeps its type;
//   - floating-point arithmetic is folded only where it is exact, so neither the rounding mode nor
//     fusing matters, and no identity or choice brings a product next to a sum;
//   - a variable is known only if its address is never taken, and only where no jump, loop or
//     branch can have changed it;
//   - only code without side effects is dropped, and no branch that a label leads into.
#include "passes/transform/fold/fold.h"

#include "passes/transform/fold/folder.h"

enum { MAX_WALKS = 8 };

bool fold_begin(Folder *folder, const Node *node, const char *format, ...) {
    Context *cx = folder->cx;
    if (!spelling_is_free(cx, node))
        return false;
    if (folder->scope == FOLD_TOUCHED)
        return pass_may_edit(folder->run, node);
    if (!pass_selects(folder->run, node))
        return false;
    // The copies that unrolling made of a statement share its tokens, and so its remark.
    const Token *first = &cx->tokens->tokens.items[node_statement(node)->span.first];
    if (map_add(cx, &folder->remarked, first)) {
        va_list arguments;
        va_start(arguments, format);
        pass_applied(folder->run, node, "%s", string_format_list(cx, format, arguments));
        va_end(arguments);
    }
    return true;
}

void fold_drop(Folder *folder, const Node *root) {
    FOR_EACH_NODE (node, root)
        if (node->kind == NODE_NAME && node->symbol && node->symbol->kind == SYMBOL_VARIABLE)
            map_add(folder->cx, &folder->lost_names, node->name);
}

static void fold_function(PassRun *run, FoldScope scope) {
    Context *cx = run->cx;
    Folder folder = {run, cx, scope, .ranges = ranges_create(cx, run->function)};
    if (scope == FOLD_ALL)
        fold_learn_parameters(&folder);

    EditMark mark = edit_mark(cx);
    fold_statement(&folder, run->function->children[FUNCTION_BODY]);
    if (edit_changed_since(cx, mark))
        pass_refresh(run);
    else if (scope != FOLD_TOUCHED)
        return;

    mark = edit_mark(cx);
    fold_dead_variables(&folder);
    if (edit_changed_since(cx, mark))
        pass_refresh(run);
}

void fold_tidy(PassRun *run) {
    fold_function(run, FOLD_TOUCHED);
}

// A walk forgets what a loop or a branch assigns, so one that has removed it leaves work for
// another.
static void run_fold(PassRun *run) {
    bool has_changed = true;
    for (int walk = 0; walk < MAX_WALKS && has_changed; walk++) {
        const EditMark mark = edit_mark(run->cx);
        fold_function(run, step_integer(run->step, "all") ? FOLD_ALL : FOLD_OPTIONS);
        has_changed = edit_changed_since(run->cx, mark);
    }
    if (has_changed)
        pass_leave_note(run);
}

const Pass pass_fold = {
    .name = "fold",
    .summary = "folds and propagates constants and -D values, and removes dead branches",
    .run = run_fold,
    .flags = PASS_KEEPS_BRANCHES,
    .keys = {{"all", "0 leaves arithmetic alone that depends on no -D value", KEY_INTEGER, 0, 1,
              1}},
};
