// Calls with constant arguments: to built-ins that have one right result, and to helpers that only
// declare, branch and return.
#include <math.h>

#include "passes/transform/fold/folder.h"

enum { MAX_ARGUMENTS = 3 };

static bool is_less(Value left, Value right) {
    Value less;
    return value_binary(OP_LESS, left, right, &less) && value_is_true(less);
}

static bool of_extremum(bool is_min, Value left, Value right, Value *result) {
    // Devices differ about infinities, and about which of two zeros is the smaller.
    if (type_is_floating(left.type) &&
        (isinf(left.real) || isinf(right.real) || (left.real == 0 && right.real == 0)))
        return false;
    *result = is_less(left, right) == is_min ? left : right;
    return true;
}

static bool fits_24_bits(Value value) {
    const int64_t least = type_is_signed(value.type) ? -(1 << 23) : 0;
    return least <= value.integer && value.integer < least + (1 << 24);
}

static bool of_bits(const char *name, const Value *of, Value *result) {
    const int width = type_bits(of[0].type);
    const uint64_t bits = (uint64_t)of[0].integer & (UINT64_MAX >> (64 - width));
    uint64_t value = 0;
    if (strcmp(name, "popcount") == 0) {
        value = (uint64_t)__builtin_popcountll(bits);
    } else if (strcmp(name, "clz") == 0) {
        value = (uint64_t)(bits ? __builtin_clzll(bits) - (64 - width) : width);
    } else if (strcmp(name, "rotate") == 0) {
        const int count = (int)(of[1].integer & (width - 1));
        value = count ? bits << count | bits >> (width - count) : bits;
    } else {
        return false;
    }
    *result = value_of_integer(of[0].type, (int64_t)value);
    return !of[0].type->has_device_width;
}

static bool of_integer_builtin(const char *name, const Value *of, Value *result) {
    if (strcmp(name, "abs") == 0) {
        *result = of[0];
        return !type_is_signed(of[0].type) || of[0].integer >= 0 ||
               value_unary(OP_NEGATE, of[0], result);
    }
    const bool adds = strcmp(name, "mad24") == 0;
    if (adds || strcmp(name, "mul24") == 0)
        return fits_24_bits(of[0]) && fits_24_bits(of[1]) &&
               value_binary(OP_MULTIPLY, of[0], of[1], result) &&
               (!adds || value_binary(OP_ADD, *result, of[2], result));
    return of_bits(name, of, result);
}

static bool of_float_builtin(const char *name, const Value *of, Value *result) {
    static const struct {
        const char *name;
        double (*compute)(double);
    } FUNCTIONS[] = {
        {"fabs", fabs}, {"floor", floor}, {"ceil", ceil}, {"trunc", trunc}, {"round", round},
    };
    for (size_t i = 0; i < LENGTH_OF(FUNCTIONS); i++)
        if (strcmp(name, FUNCTIONS[i].name) == 0) {
            *result = (Value){of[0].type, .real = FUNCTIONS[i].compute(of[0].real)};
            return true;
        }
    return false;
}

static bool of_builtin(Evaluation *evaluation, const Node *call, int lane, Value *result) {
    const char *name = call_name(call);
    const Builtin *builtin = call_builtin(call);
    // Without a suffix for saturation or rounding, a conversion is a cast.
    if (builtin->family == BUILTIN_CONVERT)
        return strchr(name, '_') == strrchr(name, '_') &&
               evaluate_lane(evaluation, call->children[1], call->type, lane, result);
    if (query_of(call).kind == QUERY_GLOBAL_OFFSET && query_of(call).dimension >= 0) {
        *result = value_of_integer(call->type, 0);
        return evaluation->folder->run->settings->assume_no_offset;
    }
    if (builtin->family != BUILTIN_MATH || call->count < 2 || call->count > MAX_ARGUMENTS + 1)
        return false;
    Value of[MAX_ARGUMENTS] = {0};
    for (uint32_t i = 1; i < call->count; i++) {
        const Type *type = call_parameter_type(evaluation->folder->cx, call, i - 1);
        if (!evaluate_lane(evaluation, call->children[i], type, lane, &of[i - 1]))
            return false;
    }
    const bool is_min = call_is(call, "min") || call_is(call, "fmin");
    if (is_min || call_is(call, "max") || call_is(call, "fmax"))
        return of_extremum(is_min, of[0], of[1], result);
    if (call_is(call, "clamp"))
        return !is_less(of[2], of[1]) && of_extremum(false, of[0], of[1], result) &&
               of_extremum(true, *result, of[2], result);
    return type_is_floating(of[0].type) ? of_float_builtin(name, of, result)
                                        : of_integer_builtin(name, of, result);
}

// ---- Helpers ----

static bool bind(Evaluation *evaluation, Map *frame, const Symbol *symbol, const Node *value) {
    Constant constant = {.ingredients = 0};
    if (!symbol || !value || !node_is_expression(value) || !type_is_arithmetic(symbol->type) ||
        symbol->is_file_scope || symbol->type->is_volatile ||
        !evaluate_lane(evaluation, value, symbol->type, 0, &constant.lanes[0]))
        return false;
    Context *cx = evaluation->folder->cx;
    map_put(cx, frame, symbol, facts_create(cx, &constant, symbol->type));
    return true;
}

typedef enum Outcome { OUTCOME_UNKNOWN, OUTCOME_GOES_ON, OUTCOME_RETURNS } Outcome;

// Runs a statement of a helper up to a `return`, and gives the expression that is returned.
static Outcome execute(Evaluation *evaluation, const Node *statement, const Node **returned) {
    Outcome outcome = OUTCOME_GOES_ON;
    switch (statement->kind) {
    case NODE_BLOCK:
        for (uint32_t i = 0; i < statement->count && outcome == OUTCOME_GOES_ON; i++)
            outcome = execute(evaluation, statement->children[i], returned);
        return outcome;
    case NODE_DECLARATION:
        for (uint32_t i = 1; i < statement->count; i++) {
            const Node *variable = statement->children[i];
            if (!bind(evaluation, evaluation->frame, variable->symbol,
                      variable->children[VARIABLE_INITIALIZER]))
                return OUTCOME_UNKNOWN;
        }
        return OUTCOME_GOES_ON;
    case NODE_IF: {
        const Node *condition = statement->children[IF_CONDITION];
        Value value;
        if (!evaluate_lane(evaluation, condition, condition->type, 0, &value))
            return OUTCOME_UNKNOWN;
        const Node *arm = statement->children[value_is_true(value) ? IF_THEN : IF_ELSE];
        return arm ? execute(evaluation, arm, returned) : OUTCOME_GOES_ON;
    }
    case NODE_RETURN:
        *returned = statement->children[OPERAND];
        return *returned ? OUTCOME_RETURNS : OUTCOME_UNKNOWN;
    default:
        return OUTCOME_UNKNOWN;
    }
}

static bool of_helper(Evaluation *evaluation, const Node *call, int lane, Value *result) {
    const Node *helper = call_definition(call);
    if (!helper || (helper->flags & NODE_FROZEN))
        return false;
    const Node *declarator = function_declarator(helper);
    if (call->count > declarator->count)
        return false;
    Map frame = {0};
    for (uint32_t i = 1; i < call->count; i++)
        if (!bind(evaluation, &frame, declarator->children[i]->symbol, call->children[i]))
            return false;
    Evaluation inside = {evaluation->folder, .frame = &frame, .fuel = evaluation->fuel};
    const Node *returned = NULL;
    const bool is_known =
        execute(&inside, helper->children[FUNCTION_BODY], &returned) == OUTCOME_RETURNS &&
        evaluate_lane(&inside, returned, call->type, lane, result);
    evaluation->fuel = inside.fuel;
    evaluation->ingredients |= inside.ingredients & FROM_PREDEFINED;
    return is_known;
}

bool evaluate_call(Evaluation *evaluation, const Node *call, int lane, Value *result) {
    return call_builtin(call) ? of_builtin(evaluation, call, lane, result)
                              : of_helper(evaluation, call, lane, result);
}
