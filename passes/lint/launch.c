// Advice on what the host knows and could tell the compiler, and on the size of a launch.
#include "passes/lint/check.h"

#include "passes/analysis/local.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/polynomial.h"

enum {
    FEW_TRIPS = 64,
    ITEMS_TO_FILL_A_GPU = 16384,
    ITEMS_TO_REPAY_A_LAUNCH = 4096,
    SMALL_BODY = 120, // in nodes; in a larger one the loop's own cost is lost
};

static const Symbol *sole_parameter(Context *cx, const Node *expression) {
    Atoms atoms = polynomial_atoms(cx, polynomial_of(cx, expression, POLYNOMIAL_INDEX));
    const Symbol *symbol = atoms.count == 1 ? atoms.items[0].symbol : NULL;
    return symbol && symbol->kind == SYMBOL_PARAMETER && !symbol->is_changed ? symbol : NULL;
}

// The problem's size: it is named so, bounds an id, or is the pitch of one.
static bool is_extent(const Lint *lint, const Symbol *parameter) {
    static const char *const STEMS[] = {"width", "height", "size", "count", "rows", "cols"};
    for (size_t i = 0; i < LENGTH_OF(STEMS); i++)
        if (string_starts_with(parameter->name->text, STEMS[i]))
            return true;
    FOR_EACH (use, &parameter->uses) {
        const Node *user = node_user(*use);
        if (node_is(user, NODE_BINARY) && user->op != OP_ADD && user->op != OP_SUBTRACT &&
            uniformity_of(lint->uniformity, user))
            return true;
    }
    return false;
}

void lint_constant_argument(Lint *lint) {
    Context *cx = lint->cx;
    FOR_EACH_NODE (loop, lint->function) {
        CountedLoop counted;
        if (!node_is_loop(loop) || loop_analyze(cx, loop, &counted) || !counted.bound ||
            !counted.counter.start || counted.counter.stride == 0 ||
            (counted.effects & EFFECT_BARRIER) || node_size(counted.body) > SMALL_BODY)
            continue;
        const Symbol *parameter = sole_parameter(cx, counted.bound);
        int64_t start;
        if (!parameter || (!constant_integer(counted.counter.start, &start) &&
                           sole_parameter(cx, counted.counter.start) != parameter))
            continue;
        const char *name = parameter->name->text;
        const ArgumentHint hinted = hint_argument(lint->hint, name);
        if (hinted.has_value ? hinted.value > FEW_TRIPS : is_extent(lint, parameter))
            continue;
        lint_advise(
            lint, parameter, loop,
            "only the argument '%s' keeps this loop from being unrolled; if it is small and "
            "rarely changes, pass it by -D, or run -p specialize:%s=%s,unroll",
            name, name,
            hinted.has_value ? string_format(cx, "%lld", (long long)hinted.value) : "VALUE");
    }
}

static bool mentions_local_size(Context *cx, const Node *expression) {
    Atoms atoms = polynomial_atoms(cx, polynomial_of(cx, expression, POLYNOMIAL_INDEX));
    FOR_EACH (atom, &atoms)
        FOR_EACH_NODE (node, atom->node) {
            const Node *value = node->symbol ? effects_sole_value(node->symbol) : NULL;
            if (query_of(value ? value : node).kind == QUERY_LOCAL_SIZE)
                return true;
        }
    return false;
}

static bool counts_by_group_size(Context *cx, const Node *loop) {
    CountedLoop counted;
    return !loop_analyze(cx, loop, &counted) && counted.counter.start && counted.bound &&
           (counted.effects & EFFECT_BARRIER) &&
           (mentions_local_size(cx, counted.counter.start) ||
            mentions_local_size(cx, counted.bound));
}

void lint_missing_group_size(Lint *lint) {
    Context *cx = lint->cx;
    if (node_attribute(lint->function, "reqd_work_group_size") ||
        function_prototype_attribute(lint->function, "reqd_work_group_size"))
        return;
    if (group_shape(cx, lint->function, NULL).evidence == GROUP_INFERRED)
        lint_advise(lint, lint->function, lint->function,
                    "the local arrays of '%s' fit one size of group, which nothing enforces or "
                    "tells the compiler; add reqd_work_group_size, or run -p wgsize --relaunch",
                    lint->function->name->text);
    FOR_EACH_NODE (loop, lint->function)
        if (node_is_loop(loop) && counts_by_group_size(cx, loop))
            lint_advise(lint, lint->function, loop,
                        "this loop could be unrolled if the group's size were fixed; run -p "
                        "wgsize,unroll --relaunch");
}

void lint_small_launch(Lint *lint) {
    if (!lint->hint)
        return;
    double items = 1;
    for (int i = 0; i < GROUP_DIMENSIONS; i++)
        items *= (double)lint->hint->global[i];
    bool has_loop = false;
    FOR_EACH_NODE (node, lint->function)
        has_loop |= node_is_loop(node);
    if (!has_loop && items < ITEMS_TO_REPAY_A_LAUNCH)
        lint_advise(lint, lint->function, lint->function,
                    "%.0f work-items finish sooner than a launch starts; give each launch more "
                    "work, or join many with -p batch:vary=ARGUMENT --relaunch",
                    items);
    else if (lint->settings->target->kind == TARGET_GPU && items < ITEMS_TO_FILL_A_GPU)
        lint_advise(lint, lint->function, lint->function,
                    "%.0f work-items leave most of a GPU idle; split the work among more", items);
}
