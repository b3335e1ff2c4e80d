// A loop's trips are found by running its head with the device's arithmetic, so no shape needs a
// formula.
#include "passes/analysis/loop.h"

enum {
    MAX_VARIABLE_DEPTH = 6, // of variables that are defined by other variables
    MAX_SIMULATED_TRIPS = 4096,
};

// The values that hold while the head runs.
typedef struct Moment {
    const Induction *induction; // or NULL
    Value value;
    const Value *update_result; // what the update yields, where the test holds it
    const Environment *outer;
    int depth;
} Moment;

static bool evaluate(const Node *expression, Moment *moment, Value *result);

static bool look_up(void *data, const Node *expression, Value *result) {
    const Moment *moment = data;
    if (moment->update_result && expression == moment->induction->update) {
        *result = *moment->update_result;
        return true;
    }
    const Symbol *symbol = expression->kind == NODE_NAME ? expression->symbol : NULL;
    if (moment->induction && symbol == moment->induction->variable) {
        *result = moment->value;
        return true;
    }
    if (moment->outer && moment->outer->lookup(moment->outer->data, expression, result))
        return true;
    const Node *value =
        symbol && moment->depth < MAX_VARIABLE_DEPTH ? effects_sole_value(symbol) : NULL;
    Value unconverted;
    return value && type_is_arithmetic(symbol->type) &&
           evaluate(value, &(Moment){.depth = moment->depth + 1}, &unconverted) &&
           value_convert(unconverted, symbol->type, result);
}

static bool evaluate(const Node *expression, Moment *moment, Value *result) {
    return constant_evaluate(expression, &(Environment){look_up, moment}, result);
}

bool loop_evaluate_integer(const Node *expression, int64_t *result) {
    Value value;
    if (!evaluate(expression, &(Moment){0}, &value) || !type_is_integer(value.type) ||
        (value.integer < 0 && !type_is_signed(value.type)))
        return false;
    *result = value.integer;
    return true;
}

static bool evaluate_start(const Induction *induction, const Environment *outer, Value *result) {
    Value start;
    return induction->start && evaluate(induction->start, &(Moment){.outer = outer}, &start) &&
           value_convert(start, induction->variable->type, result);
}

static bool advance(Moment *moment) {
    const Induction *induction = moment->induction;
    Value step = value_of_integer(type_basic(TYPE_INT), 1), next;
    if (induction->op == OP_NONE) {
        if (!evaluate(induction->update->children[RIGHT], moment, &next))
            return false;
    } else if ((induction->step && !evaluate(induction->step, moment, &step)) ||
               !value_binary(induction->op, moment->value, step, &next)) {
        return false;
    }
    return value_convert(next, induction->variable->type, &moment->value);
}

static bool run_test(const CountedLoop *counted, Moment *moment, bool *holds) {
    Moment during = *moment;
    Value before = moment->value, result;
    if (counted->place == UPDATE_IN_CONDITION) {
        if (!advance(moment))
            return false;
        bool is_postfix = counted->counter.update->kind == NODE_POSTFIX;
        during.update_result = is_postfix ? &before : &moment->value;
    }
    if (!evaluate(loop_condition(counted->loop), &during, &result))
        return false;
    *holds = value_is_true(result);
    return true;
}

// Returns the number of trips, or -1. Records them if `trips` is not NULL.
static int64_t run_head(Context *cx, const CountedLoop *counted, const Environment *environment,
                        size_t limit, Trips *trips) {
    Moment moment = {.induction = &counted->counter, .outer = environment};
    bool holds = true;
    if (!evaluate_start(&counted->counter, environment, &moment.value) ||
        (counted->loop->kind != NODE_DO && !run_test(counted, &moment, &holds)))
        return -1;
    size_t count = 0;
    for (; holds; count++) {
        if (trips)
            VECTOR_PUSH(cx, &trips->values, moment.value);
        if (count == limit || (counted->place != UPDATE_IN_CONDITION && !advance(&moment)) ||
            !run_test(counted, &moment, &holds))
            return -1;
    }
    if (trips)
        trips->final = moment.value;
    return (int64_t)count;
}

bool loop_simulate(Context *cx, const CountedLoop *counted, const Environment *environment,
                   size_t limit, Trips *result) {
    *result = (Trips){0};
    return run_head(cx, counted, environment, limit, result) >= 0;
}

bool loop_simulate_companion(Context *cx, const Induction *companion, size_t count, Trips *result) {
    *result = (Trips){0};
    Moment moment = {.induction = companion};
    if (!evaluate_start(companion, NULL, &moment.value))
        return false;
    for (size_t i = 0; i < count; i++) {
        VECTOR_PUSH(cx, &result->values, moment.value);
        if (!advance(&moment))
            return false;
    }
    result->final = moment.value;
    return true;
}

bool loop_steps_toward_bound(const CountedLoop *counted) {
    Operator test = counted->comparison;
    return counted->counter.stride > 0   ? test == OP_LESS || test == OP_LESS_EQUAL
           : counted->counter.stride < 0 ? test == OP_GREATER || test == OP_GREATER_EQUAL
                                         : false;
}

// Spares long loops the simulation, where every value is far from wrapping.
static int64_t count_by_division(const CountedLoop *counted) {
    Value first;
    int64_t bound, stride = counted->counter.stride;
    if (counted->loop->kind == NODE_DO || !loop_steps_toward_bound(counted) ||
        !evaluate_start(&counted->counter, NULL, &first) ||
        !loop_evaluate_integer(counted->bound, &bound))
        return -1;
    int64_t start = first.integer;
    if (start < 0 || start > INT32_MAX || bound < 0 || bound > INT32_MAX)
        return -1;
    int64_t distance = stride > 0 ? bound - start : start - bound;
    distance += counted->comparison == OP_LESS_EQUAL || counted->comparison == OP_GREATER_EQUAL;
    int64_t size = stride > 0 ? stride : -stride;
    int64_t count = distance > 0 ? (distance + size - 1) / size : 0;
    int64_t final = start + count * stride;
    bool stays = value_of_integer(first.type, final).integer == final &&
                 (final >= 0 || type_is_signed(counted->compared));
    return stays ? count : -1;
}

int64_t loop_trip_count(const CountedLoop *counted) {
    int64_t count = count_by_division(counted);
    return count >= 0 ? count : run_head(NULL, counted, NULL, MAX_SIMULATED_TRIPS, NULL);
}

bool loop_has_constant_trips(Context *cx, const Node *node) {
    CountedLoop counted;
    return node && node_is_loop(node) && !loop_analyze(cx, node, &counted) &&
           loop_trip_count(&counted) >= 0;
}

bool loop_evaluate(const Node *expression, Value *result) {
    return evaluate(expression, &(Moment){0}, result);
}
