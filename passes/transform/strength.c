// strength: strength reduction of powers. A call with a constant argument becomes cheaper work.
//
//     e = pow(size / gap, 4.0f);          float base = size / gap;
//                                         e = (base * base) * (base * base);
//     f = pow(d, -1.5f);                  f = 1.0f / (d * sqrt(d));
//     g = pow(2.0f, t);                   g = exp2(t);
//
// Only the exponent 0 gives the same bits on every device. The others are legal if:
//   - the options allow unsafe math, since the result rounds differently;
//   - they also rule out infinities and NaN, for a root and for powr, which differ there;
//   - the base can be evaluated more than once, or ahead of its statement.
//
// With abs=1, `abs` of a vector becomes the smaller of it and its negative, both unsigned.
#include <math.h>

#include "passes/analysis/effects.h"
#include "passes/analysis/spelling.h"
#include "passes/framework/pass.h"
#include "passes/rewrite/compose.h"

// A product of this many factors is still within the error that OpenCL allows pow.
enum { LARGEST_EXPONENT = 16 };
// In nodes, over all factors: more than this reads better through a variable.
enum { LARGEST_REPETITION = 8 };

typedef struct Power {
    Node *call, *base, *exponent;
    const char *exponential; // exp2 or exp10 if the base is the constant; else NULL
    int factors;             // the whole part of the exponent's magnitude
    bool has_root, is_negative;
} Power;

// ---- Find ----

static bool read_constant(const Node *operand, double *number) {
    operand = node_strip(operand);
    if (operand->type->kind == TYPE_VECTOR)
        return (operand->kind == NODE_VECTOR || operand->kind == NODE_CAST) &&
               operand->count == 2 &&
               type_equal(type_lane(operand->type), operand->children[CAST_OPERAND]->type) &&
               read_constant(operand->children[CAST_OPERAND], number);
    Value value;
    if (!constant_evaluate(operand, NULL, &value))
        return false;
    *number = type_is_floating(value.type) ? value.real
              : type_is_signed(value.type) ? (double)value.integer
                                           : (double)(uint64_t)value.integer;
    return true;
}

static bool read_power(Node *call, Power *power) {
    const bool is_whole = call_is(call, "pown");
    if ((!is_whole && !call_is(call, "pow") && !call_is(call, "powr")) ||
        !type_is_floating(type_lane(call->type)))
        return false;
    *power = (Power){call, call->children[1], call->children[2], .exponential = NULL};
    double number;
    if (read_constant(power->exponent, &number)) {
        const double magnitude = fabs(is_whole ? trunc(number) : number);
        if (!(magnitude <= LARGEST_EXPONENT) || 2 * magnitude != floor(2 * magnitude))
            return false;
        power->factors = (int)magnitude;
        power->has_root = magnitude > power->factors;
        power->is_negative = number < 0 && magnitude > 0;
        return true;
    }
    if (!is_whole && read_constant(power->base, &number))
        power->exponential = number == 2 ? "exp2" : number == 10 ? "exp10" : NULL;
    return power->exponential;
}

static int uses_of_base(const Power *power) {
    return power->exponential ? 1 : power->factors + power->has_root;
}

// ---- Check ----

// The part of a statement that is evaluated before it stores anything; NULL if there is none.
static const Node *computation_of(const Node *statement) {
    if (statement->kind == NODE_DECLARATION)
        return statement->count == 2 ? statement->children[1]->children[VARIABLE_INITIALIZER]
                                     : NULL;
    if (statement->kind != NODE_EXPRESSION && statement->kind != NODE_RETURN)
        return NULL;
    return statement->children[OPERAND];
}

// Whether the base has its value, and is sure to be evaluated, just before its statement.
static bool may_hoist(PassRun *run, const Power *power) {
    const Node *statement = node_statement(power->call), *whole = computation_of(statement);
    if (!whole || !node_contains(whole, power->call) || statement->parent->kind != NODE_BLOCK ||
        !expression_is_always_evaluated(power->call, whole) || !pass_may_edit(run, statement) ||
        !effects_names_reach(run->cx, power->base, statement))
        return false;
    if (whole->kind != NODE_ASSIGN)
        return effects_is_pure(whole);
    return effects_is_pure(whole->children[RIGHT]) &&
           !effects_within_target(run->cx, whole->children[LEFT]);
}

static bool check(PassRun *run, const Power *power) {
    const BuildOptions *options = run->cx->options;
    const char *name = call_name(power->call);
    const bool needs_finite = power->has_root || call_is(power->call, "powr");
    if (needs_finite && !(options->unsafe_math && options->finite_math))
        return pass_needs_flag(run, power->call, "-cl-fast-relaxed-math",
                               "a cheaper form of this %s rounds differently, and differs for "
                               "infinite or negative numbers",
                               name);
    if (uses_of_base(power) > 0 && !options->unsafe_math)
        return pass_needs_flag(run, power->call, "-cl-unsafe-math-optimizations",
                               "a cheaper form of this %s rounds differently", name);
    const Node *operand = power->exponential ? power->exponent : power->base;
    if (type_lane(power->call->type)->kind == TYPE_DOUBLE && !expression_needs_double(operand))
        return pass_declined(run, power->call, "%s", REMARK_LITERAL_DOUBLE);
    if (uses_of_base(power) != 1 && !effects_is_pure(power->base))
        return pass_declined(run, power->call,
                             "the base of this %s has a side effect; give it a variable first",
                             name);
    return true;
}

// ---- Rewrite ----

// Equal halves, so that the compiler computes them once.
static Node *build_product(Context *cx, Node *base, int factors) {
    if (factors == 1)
        return node_clone(cx, base);
    if (factors % 2)
        return quote_expression(cx, "$1 * $2", build_product(cx, base, factors - 1), base);
    Node *half = build_product(cx, base, factors / 2);
    return quote_expression(cx, factors == 2 ? "$1 * $1" : "($1) * ($1)", half);
}

static Node *build_one(Context *cx, const Type *type) {
    return build_value(cx, (Value){type_lane(type), .real = 1});
}

static Node *build_power(Context *cx, const Power *power, Node *base) {
    const Type *type = power->call->type;
    if (!power->factors && !power->has_root)
        return build_conversion(cx, type, build_one(cx, type));
    if (!power->factors)
        return quote_expression(cx, power->is_negative ? "rsqrt($1)" : "sqrt($1)", base);
    Node *product = build_product(cx, base, power->factors);
    if (power->has_root)
        product = quote_expression(cx, "$1 * sqrt($2)", product, base);
    return power->is_negative ? quote_expression(cx, "$1 / $2", build_one(cx, type), product)
                              : product;
}

// The variable that an earlier power of the same statement has given this base, or NULL.
static const Node *find_variable(const Node *statement, const Node *base, const Map *hoisted) {
    for (uint32_t i = node_index(statement); i-- > 0;) {
        const Node *earlier = statement->parent->children[i];
        if (map_get(hoisted, earlier) != statement)
            break;
        if (node_equal(computation_of(earlier), base))
            return earlier->children[1];
    }
    return NULL;
}

static Node *base_to_repeat(PassRun *run, const Power *power, Map *hoisted) {
    Context *cx = run->cx;
    const Type *type = power->call->type;
    Node *base = build_conversion(cx, type, spelling_bare(cx, power->base));
    const bool is_short = base->kind == NODE_NAME ||
                          (base->kind != NODE_BINARY &&
                           node_size(base) * (size_t)uses_of_base(power) <= LARGEST_REPETITION);
    if (uses_of_base(power) < 2 || is_short || !may_hoist(run, power))
        return base;
    Node *statement = node_statement(power->call);
    const Node *variable = find_variable(statement, base, hoisted);
    if (variable)
        return build_name(cx, variable->name, type);
    Name *name = pass_fresh_name(run, "base");
    Node *declaration = edit_insert_before(cx, statement, build_declaration(cx, type, name, base));
    map_put(cx, hoisted, declaration, statement);
    return build_name(cx, name, type);
}

// `hoisted` leads from the declaration of each base to the statement that it was made for.
static void rewrite(PassRun *run, const Power *power, Map *hoisted) {
    Context *cx = run->cx;
    Node *cheaper;
    if (power->exponential) {
        Node *exponent =
            build_conversion(cx, power->call->type, spelling_bare(cx, power->exponent));
        cheaper = build_builtin_call(cx, power->exponential, &(Nodes){&exponent, 1, 1});
    } else {
        cheaper = build_power(cx, power, base_to_repeat(run, power, hoisted));
    }
    pass_applied(run, power->call, "%s became %s", call_name(power->call),
                 power->exponential ? power->exponential
                 : power->has_root  ? "a square root"
                 : power->factors   ? "a product"
                                    : "1");
    edit_replace(cx, power->call, cheaper);
}

// In source order, but from the inside out, since a rewrite copies its operands.
static Nodes calls_in_postorder(Context *cx, const Node *body) {
    const Nodes calls = node_collect(cx, body, NODE_CALL);
    Nodes ordered = {0}, open = {0};
    for (size_t i = 0; i <= calls.count; i++) {
        while (open.count &&
               (i == calls.count || !node_contains(VECTOR_LAST(&open), calls.items[i])))
            VECTOR_PUSH(cx, &ordered, open.items[--open.count]);
        if (i < calls.count)
            VECTOR_PUSH(cx, &open, calls.items[i]);
    }
    return ordered;
}

// PoCL takes such a vector apart, and calls a function for each lane.
static void reduce_absolute(PassRun *run, Node *call) {
    Context *cx = run->cx;
    Node *operand = call->children[1];
    if (operand->type->kind != TYPE_VECTOR || !type_is_signed(type_lane(operand->type)) ||
        !effects_is_pure(operand) || !pass_selects(run, call))
        return;
    Node *bits = build_reinterpretation(cx, call->type, operand);
    pass_applied(run, call, "abs became a minimum");
    edit_replace(cx, call, quote_expression(cx, "min($1, -$2)", bits, node_clone(cx, bits)));
}

static void run_strength(PassRun *run) {
    const Nodes calls = calls_in_postorder(run->cx, run->function->children[FUNCTION_BODY]);
    Map hoisted = {0};
    FOR_EACH (call, &calls) {
        Power power;
        if (step_integer(run->step, "abs") && call_is(*call, "abs"))
            reduce_absolute(run, *call);
        else if (read_power(*call, &power) && pass_selects(run, *call) && check(run, &power))
            rewrite(run, &power, &hoisted);
    }
}

const Pass pass_strength = {
    .name = "strength",
    .summary = "turns small constant powers into products and roots, under unsafe math",
    .run = run_strength,
    .keys = {{"abs", "1 also writes abs of a vector with min, which is exact", KEY_INTEGER, 0, 1,
              0}},
};
