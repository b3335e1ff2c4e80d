// specialize: a fast copy of a kernel for given values of its arguments, beside the general code.
//
//     for (int t = 0; t < length; t++)        if (length == 17) {
//         sum += in[i + t];                       for (int t = 0; t < 17; t++) ...
//                                             } else {
//                                                 for (int t = 0; t < length; t++) ...
//                                             }
//
// Legal because the values are tested at run time, and an argument is the same for all work-items.
// The test must tell the value apart from every other, which it cannot for a floating-point zero,
// nor for a denormal, which a device may take for one. A kernel with barriers is not copied: see
// analysis/pocl/barrier_tails.h.
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "frontend/support/map.h"
#include "passes/analysis/contraction.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/range.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/version.h"

// ---- Find ----

static Symbol *find_parameter(PassRun *run, const char *name) {
    const Nodes parameters = function_parameters(run->cx, run->function);
    FOR_EACH (parameter, &parameters)
        if (name_is((*parameter)->name, name))
            return (*parameter)->symbol;
    return NULL;
}

static bool parse_value(const char *text, const Type *type, Value *result) {
    char *end = NULL;
    errno = 0;
    if (type_is_floating(type)) {
        const double real = type->kind == TYPE_DOUBLE ? strtod(text, &end) : strtof(text, &end);
        *result = (Value){type, .real = real};
        const double least = type->kind == TYPE_DOUBLE ? DBL_MIN : FLT_MIN;
        const bool is_normal = real == 0 || (isfinite(real) && fabs(real) >= least);
        return end != text && (!*end || strcmp(end, "f") == 0) && !errno && is_normal;
    }
    const int64_t integer = strtoll(text, &end, 0);
    *result = value_of_integer(type, integer);
    return end != text && !*end && !errno && range_fits((Range){integer, integer}, type);
}

static bool read_assumption(PassRun *run, const StepArgument *argument, Assumption *result) {
    Context *cx = run->cx;
    Symbol *parameter = find_parameter(run, argument->key);
    if (!parameter)
        return pass_declined(run, run->function, "the kernel has no argument '%s'", argument->key);
    const Node *at = parameter->declaration;
    const Type *type = type_unqualified(cx, parameter->type);
    *result = (Assumption){.variable = parameter};
    if (!type_is_arithmetic(type) || type->kind == TYPE_HALF || type->is_enum)
        return pass_declined(run, at, "'%s' is not an integer, a float or a double", argument->key);
    if (!parse_value(argument->value, type, &result->value))
        return pass_declined(run, at, "'%s' is not a value of '%s'", argument->value,
                             type_spell(cx, type, argument->key));
    if (type_is_floating(type) && result->value.real == 0 && !cx->options->no_signed_zeros)
        return pass_needs_flag(
            run, at, "-cl-no-signed-zeros",
            "a test for the value 0 would also pass for -0.0, which behaves differently");
    if (parameter->uses.count == 0)
        return pass_declined(run, at, "'%s' is not used", argument->key);
    return true;
}

// Adds the variables that an expression is computed from.
static void add_sources(Context *cx, Map *sources, const Node *expression) {
    FOR_EACH_NODE (node, expression)
        if (node->kind == NODE_NAME && node->symbol && map_add(cx, sources, node->symbol))
            add_sources(cx, sources, effects_sole_value(node->symbol));
}

static void read_hint(PassRun *run, Assumptions *assumptions) {
    Context *cx = run->cx;
    Map bounds = {0};
    FOR_EACH_NODE (node, run->function)
        if (node_is_loop(node) && pass_may_edit(run, node))
            add_sources(cx, &bounds, loop_condition(node));
    FOR_EACH (argument, &run->hint->arguments) {
        Symbol *parameter = find_parameter(run, argument->name);
        const int64_t value = argument->value;
        if (!argument->has_value || !parameter || !map_has(&bounds, parameter) ||
            parameter->type->is_enum || !type_is_integer(parameter->type) ||
            !range_fits((Range){value, value}, parameter->type))
            continue;
        const int64_t largest = step_integer(run->step, "up-to");
        if (largest && (value > largest || value < -largest))
            pass_skipped(run, parameter->declaration,
                         "a loop up to %" PRId64 " is too long to gain from a known count", value);
        else
            VECTOR_PUSH(cx, assumptions,
                        (Assumption){parameter, value_of_integer(
                                                    type_unqualified(cx, parameter->type), value)});
    }
}

static Assumptions find_assumptions(PassRun *run) {
    Assumptions assumptions = {0};
    bool has_values = false;
    FOR_EACH (argument, &run->step->arguments) {
        Assumption assumption;
        if (!step_key_is_free(run->step, argument->key))
            continue;
        has_values = true;
        if (read_assumption(run, argument, &assumption))
            VECTOR_PUSH(run->cx, &assumptions, assumption);
    }
    if (has_values)
        return assumptions;
    if (run->hint)
        read_hint(run, &assumptions);
    if (assumptions.count > 0)
        return assumptions;
    if (run->hint)
        pass_skipped(run, run->function,
                     "no argument with one value in the launch file bounds a loop");
    else
        pass_skipped(run, run->function, "no ARGUMENT=value is given; --launch would allow it")
            ->flag = "--launch";
    return assumptions;
}

// ---- Rewrite ----

static Node *build_test(Context *cx, const Assumptions *assumptions) {
    Node *test = NULL;
    FOR_EACH (assumption, assumptions) {
        Node *equal = build_binary(cx, OP_EQUAL, build_reference(cx, assumption->variable),
                                   build_value(cx, assumption->value));
        test = compose_join(cx, OP_AND, test, equal);
    }
    return test;
}

static void substitute(PassRun *run, Node *fast, const Assumption *assumption) {
    Context *cx = run->cx;
    Symbol *parameter = assumption->variable;
    if (symbol_may_change(parameter)) {
        // Said once, the value still reaches the loops and the code before the first change.
        if (!parameter->type->is_const)
            edit_insert_child(cx, fast, 0,
                              quote_statement(cx, "$1 = $2;", build_reference(cx, parameter),
                                              build_value(cx, assumption->value)));
        return;
    }
    FOR_EACH (use, &parameter->uses)
        if (node_contains(fast, *use) && pass_may_edit(run, *use))
            edit_replace(cx, *use, build_value(cx, assumption->value));
}

static const char *describe(Context *cx, const Assumptions *assumptions) {
    Strings parts = {0};
    FOR_EACH (assumption, assumptions) {
        const char *name = assumption->variable->name->text;
        const Value value = assumption->value;
        VECTOR_PUSH(cx, &parts,
                    type_is_floating(value.type)
                        ? string_format(cx, "%s = %g", name, value.real)
                        : string_format(cx, "%s = %" PRId64, name, value.integer));
    }
    return string_join(cx, &parts, ", ");
}

// Those that could be unrolled: each run makes the same trips, and makes them all.
static size_t count_fixed_loops(Context *cx, const Node *root) {
    size_t count = 0;
    FOR_EACH_NODE (node, root) {
        CountedLoop counted;
        count += loop_repeats(node) && !node_is_in_fallback(node) &&
                 !loop_analyze(cx, node, &counted) && loop_trip_count(&counted) >= 0 &&
                 !(counted.effects & (EFFECT_BREAKS | EFFECT_RETURNS | EFFECT_GOTO));
    }
    return count;
}

static void add_fast_copy(PassRun *run, Stretch body, Node *test, const Assumptions *assumptions) {
    Context *cx = run->cx;
    const EditMark mark = edit_mark(cx);
    const size_t fixed_loops = count_fixed_loops(cx, run->function);
    Node *fast = version_split(run, body, test, NULL);
    FOR_EACH (assumption, assumptions)
        substitute(run, fast, assumption);
    pass_refresh(run);
    if (!step_integer(run->step, "up-to") || count_fixed_loops(cx, run->function) > fixed_loops) {
        pass_applied(run, run->function, "added a fast copy for %s", describe(cx, assumptions));
        return;
    }
    edit_undo(cx, mark);
    pass_refresh(run);
    pass_skipped(run, run->function, "a copy for %s would give no loop a fixed number of trips",
                 describe(cx, assumptions));
}

static void run_specialize(PassRun *run) {
    const Stretch body = version_whole_body(run->function);
    if (!body.first || !pass_selects(run, run->function))
        return;
    const Assumptions assumptions = find_assumptions(run);
    if (assumptions.count == 0)
        return;
    if (effects_of(run->function->children[FUNCTION_BODY]) & EFFECTS_MEETING) {
        pass_declined(run, run->function,
                      "a second copy of the kernel would repeat its barriers, and PoCL miscompiles "
                      "such code");
        return;
    }
    const Node *product = contraction_find_rounded(run->cx, run->function, NULL, &assumptions);
    if (product) {
        pass_declined(run, product,
                      "with %s this product would be a constant, which a driver rounds instead of "
                      "fusing it with the sum",
                      describe(run->cx, &assumptions));
        return;
    }
    Node *test = build_test(run->cx, &assumptions);
    const char *obstacle = version_obstacle(run, body, test);
    if (obstacle) {
        pass_declined(run, run->function, "the kernel cannot be copied: %s", obstacle);
        return;
    }
    add_fast_copy(run, body, test, &assumptions);
}

const Pass pass_specialize = {
    .name = "specialize",
    .summary = "adds a fast copy of a kernel for given argument values, beside the general code",
    .run = run_specialize,
    .flags = PASS_KERNELS_ONLY | PASS_REVEALS_ARGUMENTS,
    .keys = {{.name = "ARGUMENT",
              .summary = "the value to expect; with no keys, the launch file's loop bounds",
              .kind = KEY_ANY_NAME},
             {"up-to", "take loop bounds up to this, and only if a loop gets a fixed count",
              KEY_INTEGER, 1, INT32_MAX, 0}},
};
