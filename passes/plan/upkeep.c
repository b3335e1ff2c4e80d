// Each pass gets the advisor of its row. After each change, the new code is folded, products stay
// as fusable as they were, and the function stays one that drivers compile, and compile right.
#include "passes/plan/upkeep.h"

#include "passes/analysis/contraction.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/poison.h"
#include "passes/analysis/stack_use.h"
#include "passes/analysis/unrolled.h"
#include "passes/plan/pocl_rules.h"
#include "passes/plan/table.h"
#include "passes/rewrite/fusion.h"
#include "passes/transform/fold/fold.h"

// PoCL takes a minute or more over a kernel with barriers that has more of either, or crashes.
enum { MAX_UNROLLED_SIZE = 300000, MAX_BARRIER_PATHS = 64 };

// What a group may take of the stack of a CPU's driver.
typedef struct GroupStack {
    double bytes;
    int64_t set_items; // 0 if the host chooses
} GroupStack;

// A function as a step finds it. What is the author's is not held against the step.
typedef struct Inheritance {
    const PoclSurvey *pocl;
    double waiting_size, barrier_paths;
    Poisons poison;
    GroupStack stack;
} Inheritance;

// Drivers build work-group functions and asynchronous copies on barriers.
static bool waits(const Node *function) {
    return effects_of(function) & EFFECTS_MEETING;
}

static double measure_waiting_size(const PassRun *run) {
    return waits(run->function) ? unrolled_size(run->cx, run->function) : 0;
}

static double count_barrier_paths(const PassRun *run) {
    return unrolled_barrier_paths(run->cx, run->function->children[FUNCTION_BODY]);
}

static GroupStack measure_stack(const PassRun *run) {
    if (run->settings->assume_no_pocl && run->settings->target->kind != TARGET_CPU)
        return (GroupStack){0};
    const Outcome *outcome = &run->state->outcome;
    int64_t size[GROUP_DIMENSIONS], set_items = 0, divisor = 1;
    if (outcome->has_rule && !outcome->reshaping.is_replayed) {
        const int64_t *old = outcome->rule.required_local, *by = outcome->rule.local_divisor;
        divisor = by[0] * by[1] * by[2];
        set_items = old[0] * old[1] * old[2] / divisor;
    }
    if (group_is_fixed(run->function, size))
        set_items = size[0] * size[1] * size[2];
    const double items = set_items ? (double)set_items : (double)STACK_MOST_ITEMS / (double)divisor;
    return (GroupStack){items * stack_use_of(run->cx, run->function), set_items};
}

// A group that a step sets may be larger than the host's.
static bool may_overflow_stack(const PassRun *run, GroupStack before) {
    const GroupStack after = measure_stack(run);
    return after.bytes > STACK_MOST_ITEMS * STACK_ITEM_BYTES &&
           (after.bytes > before.bytes || after.set_items > before.set_items);
}

static uint32_t line_of(Context *cx, const Node *node) {
    return node ? source_position(cx, node_location(cx, node)).line : 0;
}

// Gives the root's unproven operand to it and to each of its callees that has none yet.
static bool spread_operand(Context *cx, const Node *root, unsigned flags, Map *operands) {
    const Node *operand = poison_find_unproven(cx, root, flags);
    const Nodes reached = operand ? function_with_callees(cx, root) : (Nodes){0};
    FOR_EACH (function, &reached)
        if (!map_has(operands, *function))
            map_put(cx, operands, *function, (Node *)operand);
    return operand != NULL;
}

// Asked once, before passes write their many tests. Only the sharp ones tell a driver more of an
// input. A step on a helper may reveal its result to a caller.
static void find_risks(Runner *runner) {
    Context *cx = runner->cx;
    const unsigned flags = runner->settings->assume_no_pocl ? 0 : PROOF_FOR_POCL;
    Nodes roots = {0};
    FOR_EACH_CHILD (item, cx->unit)
        if (item->kind == NODE_FUNCTION && item->symbol->is_kernel)
            VECTOR_PUSH(cx, &roots, item);
    FOR_EACH (state, &runner->functions)
        if (!state->function->symbol->is_kernel && !state->function->symbol->is_called)
            VECTOR_PUSH(cx, &roots, state->function);
    Map always = {0}, by_argument = {0};
    FOR_EACH (root, &roots)
        if (!spread_operand(cx, *root, flags, &always))
            spread_operand(cx, *root, flags | PROOF_REVEALS_ARGUMENTS, &by_argument);
    FOR_EACH (state, &runner->functions) {
        state->risky_line = line_of(cx, map_get(&always, state->function));
        state->argument_line = line_of(cx, map_get(&by_argument, state->function));
    }
    runner->knows_risks = true;
}

static bool needs_proof(const Step *step) {
    return step_takes_extra_care(step) && !(step->pass->flags & PASS_KEEPS_BRANCHES);
}

static void before_pass(PassRun *run) {
    const PassRow *row = row_find(run->step->pass->name);
    run->advisor = row ? row->advisor : NULL;
    if (needs_proof(run->step) && !run->state->runner->knows_risks)
        find_risks(run->state->runner);
    if (run->state->survey)
        return;
    Inheritance *inherited = NEW(run->cx, Inheritance);
    *inherited =
        (Inheritance){pocl_rules_survey(run), measure_waiting_size(run), count_barrier_paths(run),
                      poison_find(run->cx, run->function), measure_stack(run)};
    run->state->survey = inherited;
}

// Of an operand that the step may have made poison of, or 0.
static uint32_t find_risky_line(const PassRun *run, const Inheritance *inherited) {
    const FunctionState *state = run->state;
    if (!needs_proof(run->step))
        return 0;
    if (inherited->poison.count > 0) // its path may have become the only one
        return line_of(run->cx, inherited->poison.items[0].operand);
    if (state->risky_line || !state->argument_line)
        return state->risky_line;
    const bool reveals = (run->step->pass->flags & PASS_REVEALS_ARGUMENTS) ||
                         poison_has_sharp_test(run->cx, run->function);
    return reveals ? state->argument_line : 0;
}

static const char *find_driver_obstacle(const PassRun *run, const Inheritance *inherited) {
    const double size = measure_waiting_size(run);
    if (size > MAX_UNROLLED_SIZE && size > inherited->waiting_size)
        return "once its loops are unrolled, the kernel would be so long that a driver may take "
               "minutes over it, or crash; choose smaller sizes";
    const double paths = count_barrier_paths(run);
    if (paths > MAX_BARRIER_PATHS && paths > inherited->barrier_paths)
        return "so many barriers that a group may skip would stand in a row that a driver may take "
               "minutes over the kernel";
    if (may_overflow_stack(run, inherited->stack))
        return "the private arrays of a large group could overflow the driver's stack, on a CPU";
    const char *obstacle = poison_obstacle(run->cx, run->function, &inherited->poison);
    const uint32_t line = obstacle ? 0 : find_risky_line(run, inherited);
    if (!line)
        return obstacle;
    return string_format(
        run->cx,
        "an operand in line %u may become a constant, such as a zero divisor or a NaN, which a "
        "driver "
        "treats otherwise than the device does; a pass named with -p would be tried",
        line);
}

static const char *after_change(PassRun *run) {
    const Inheritance *inherited = run->state->survey;
    fold_tidy(run);
    if (contraction_find_rounded(run->cx, run->function, NULL, &(Assumptions){0}))
        return REMARK_ROUNDED_PRODUCT;
    fusion_keep(run->cx, run->function);
    const char *obstacle = pocl_rules_check(run, inherited->pocl);
    return obstacle ? obstacle : find_driver_obstacle(run, inherited);
}

const Upkeep upkeep_of_passes = {before_pass, after_change, contraction_mark};
