// A loop is counted if its test mentions a variable that one update changes, once a trip. Its trips
// are found by running the head with the device's arithmetic, so no shape needs a formula.
#include "passes/analysis/loop.h"

#include "frontend/support/text.h"
#include "frontend/tree/operator.h"

enum {
    MAX_LOOKBACK = 32,      // statements searched for a start value, and for an update
    MAX_VARIABLE_DEPTH = 6, // of variables that are defined by other variables
    MAX_SIMULATED_TRIPS = 4096,
};

// Evaluating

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

static bool evaluate_integer(const Node *expression, int64_t *result) {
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

static bool steps_toward_bound(const CountedLoop *counted) {
    Operator test = counted->comparison;
    return counted->counter.stride > 0   ? test == OP_LESS || test == OP_LESS_EQUAL
           : counted->counter.stride < 0 ? test == OP_GREATER || test == OP_GREATER_EQUAL
                                         : false;
}

// Spares long loops the simulation, where every value is far from wrapping.
static int64_t count_by_division(const CountedLoop *counted) {
    Value first;
    int64_t bound, stride = counted->counter.stride;
    if (counted->loop->kind == NODE_DO || !steps_toward_bound(counted) ||
        !evaluate_start(&counted->counter, NULL, &first) ||
        !evaluate_integer(counted->bound, &bound))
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

bool loop_evaluate(const Node *expression, Value *result) {
    return evaluate(expression, &(Moment){0}, result);
}

// Recognizing

// The variable that an assignment, ++ or -- changes as a whole.
static Symbol *updated_variable(const Node *node) {
    return expression_is_assignment(node) ? expression_symbol(node->children[OPERAND]) : NULL;
}

static void describe_step(Induction *induction) {
    const Node *update = induction->update;
    if (update->kind != NODE_ASSIGN) {
        induction->op = update->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT;
    } else if (update->op != OP_NONE) {
        induction->op = update->op;
        induction->step = update->children[RIGHT];
    } else {
        const Node *value = node_strip(update->children[RIGHT]);
        if (value->kind != NODE_BINARY || expression_is_logical(value) || value->op == OP_COMMA)
            return;
        if (expression_symbol(value->children[LEFT]) == induction->variable)
            induction->step = value->children[RIGHT];
        else if ((value->op == OP_ADD || value->op == OP_MULTIPLY) &&
                 expression_symbol(value->children[RIGHT]) == induction->variable)
            induction->step = value->children[LEFT];
        induction->op = induction->step ? value->op : OP_NONE;
    }
    int64_t amount = 1;
    if ((induction->op == OP_ADD || induction->op == OP_SUBTRACT) &&
        (!induction->step || evaluate_integer(induction->step, &amount)) && amount > INT32_MIN &&
        amount <= INT32_MAX)
        induction->stride = induction->op == OP_ADD ? amount : -amount;
}

// Looks for the last value that a statement gives the variable. Returns whether the search is over.
static bool find_setup(Context *cx, const Node *statement, Induction *induction) {
    Nodes parts = {0};
    if (statement->kind == NODE_EXPRESSION)
        parts = expression_comma_operands(cx, statement->children[OPERAND]);
    else if (statement->kind == NODE_DECLARATION)
        parts = (Nodes){statement->children + 1, statement->count - 1, 0};
    else
        return effects_of(statement) & EFFECTS_ENTRY ||
               effects_writes(statement, induction->variable);

    for (size_t i = parts.count; i-- > 0;) {
        Node *part = parts.items[i];
        if (part->kind == NODE_VARIABLE && part->symbol == induction->variable)
            induction->start = part->children[VARIABLE_INITIALIZER];
        else if (part->kind == NODE_ASSIGN && part->op == OP_NONE &&
                 updated_variable(part) == induction->variable)
            induction->start = part->children[RIGHT];
        if (induction->start && !node_is_expression(induction->start))
            induction->start = NULL;
        if (induction->start)
            induction->setup = part;
        if (effects_writes(part, induction->variable))
            return true;
    }
    return false;
}

static void find_start(Context *cx, const Node *loop, Induction *induction) {
    if (loop->kind == NODE_FOR && find_setup(cx, loop->children[FOR_INIT], induction))
        return;
    if (!node_is(loop->parent, NODE_BLOCK))
        return;
    uint32_t index = node_index(loop);
    for (uint32_t back = 1; back <= index && back <= MAX_LOOKBACK; back++)
        if (find_setup(cx, loop->parent->children[index - back], induction))
            return;
}

static const char *check_induction(Context *cx, const Node *loop, const Induction *induction) {
    const Symbol *variable = induction->variable;
    const char *name = variable->name->text;
    if (!type_is_integer(variable->type) || variable->type->is_enum)
        return string_format(cx, "the counter '%s' is not a plain integer", name);
    if (variable->type->is_volatile)
        return string_format(cx, "the counter '%s' is volatile", name);
    if (effects_is_memory(variable))
        return string_format(cx, "the counter '%s' can be changed through a pointer", name);
    const Node *target = node_strip(induction->update->children[OPERAND]);
    const Node *init = loop_init(loop);
    for (const Node *node = loop; node;
         node = node == init ? node_skip(loop, node) : node_next(loop, node))
        if (node->kind == NODE_NAME && node->symbol == variable && node != target &&
            effects_use(node) & USE_WRITE)
            return string_format(cx, "the counter '%s' changes more than once a trip", name);
    return NULL;
}

static const char *describe_induction(Context *cx, const Node *loop, Node *update,
                                      Induction *induction) {
    *induction = (Induction){.variable = updated_variable(update), .update = update};
    const char *obstacle = check_induction(cx, loop, induction);
    if (obstacle)
        return obstacle;
    describe_step(induction);
    find_start(cx, loop, induction);
    return NULL;
}

static bool updates_tested_variable(const Node *node, const Node *condition) {
    const Symbol *variable = updated_variable(node);
    return symbol_is_variable(variable) && effects_mentions(condition, variable);
}

static Node *update_in_step(Context *cx, const Node *loop, const Node *condition) {
    Nodes operands = expression_comma_operands(cx, loop_step(loop));
    FOR_EACH (operand, &operands)
        if (updates_tested_variable(*operand, condition))
            return *operand;
    return NULL;
}

// `n--` or `++i < n`, where the test mentions the counter nowhere else.
static Node *update_in_condition(const Node *condition) {
    Node *test = node_strip(condition);
    if (updates_tested_variable(test, test))
        return test;
    if (!expression_is_comparison(test))
        return NULL;
    for (int side = LEFT; side <= RIGHT; side++) {
        Node *operand = node_strip(test->children[side]);
        if (updates_tested_variable(operand, test) &&
            !effects_mentions(test->children[!side], updated_variable(operand)))
            return operand;
    }
    return NULL;
}

// Among the last statements of the body; those after it may neither see the counter nor jump.
static Node *update_ending_body(const Node *loop, const Node *condition) {
    const Node *body = loop_body(loop);
    if (body->kind != NODE_BLOCK)
        return NULL;
    for (uint32_t back = 1; back <= body->count && back <= MAX_LOOKBACK; back++) {
        const Node *statement = body->children[body->count - back];
        if (statement->kind != NODE_EXPRESSION || effects_of(statement) & EFFECTS_JUMP)
            return NULL;
        Node *update = node_strip(statement->children[OPERAND]);
        if (!updates_tested_variable(update, condition))
            continue;
        const Symbol *counter = updated_variable(update);
        for (uint32_t later = body->count - back + 1; later < body->count; later++)
            if (effects_mentions(body->children[later], counter))
                return NULL;
        if (effects_mentions(loop_step(loop), counter))
            return NULL;
        return node_contains(body, counter->declaration) ? NULL : update;
    }
    return NULL;
}

// Unlike effects_is_invariant() on the whole loop, this lets the head declare the variables.
static bool is_invariant(const Node *loop, const Node *expression) {
    FOR_EACH_CHILD (part, loop)
        if (part != loop_init(loop) && !effects_is_invariant(expression, part))
            return false;
    return true;
}

static void describe_test(Context *cx, CountedLoop *counted) {
    const Node *test = node_strip(loop_condition(counted->loop));
    const Symbol *counter = counted->counter.variable;
    if (!expression_is_comparison(test))
        return;
    for (int side = LEFT; side <= RIGHT; side++) {
        Node *bound = test->children[!side];
        if (expression_symbol(test->children[side]) != counter || effects_mentions(bound, counter))
            continue;
        const Type *compared = type_common(cx, counter->type, bound->type);
        counted->comparison = side == LEFT ? test->op : operator_mirror(test->op);
        counted->bound = bound;
        counted->compared = compared ? compared : type_basic(TYPE_UNKNOWN);
        counted->is_bound_invariant = is_invariant(counted->loop, bound);
    }
}

const char *loop_analyze(Context *cx, const Node *loop, CountedLoop *result) {
    *result = (CountedLoop){.loop = (Node *)loop, .body = loop_body(loop)};
    result->effects = effects_of(result->body);
    const Node *condition = loop_condition(loop);
    if (!condition)
        return "the loop has no test";

    Node *update = update_in_step(cx, loop, condition);
    if (!update && (update = update_in_condition(condition)))
        result->place = UPDATE_IN_CONDITION;
    if (!update && (update = update_ending_body(loop, condition)))
        result->place = UPDATE_ENDS_BODY;
    if (!update)
        return "its test mentions no counter that changes at the end of each trip";
    if (result->place == UPDATE_ENDS_BODY && result->effects & EFFECT_CONTINUES)
        return "a continue skips the update of its counter";
    const char *obstacle = describe_induction(cx, loop, update, &result->counter);
    if (obstacle)
        return obstacle;

    describe_test(cx, result);
    const Induction *counter = &result->counter;
    result->is_step_invariant =
        counter->op != OP_NONE && (!counter->step || is_invariant(loop, counter->step));
    return NULL;
}

const char *loop_check_linear(Context *cx, const CountedLoop *counted) {
    const char *name = counted->counter.variable->name->text;
    if (counted->loop->kind != NODE_FOR || counted->place != UPDATE_IN_STEP)
        return "it is not a for loop that steps its counter in its head";
    if (!counted->bound)
        return string_format(cx, "its test does not compare '%s' with a bound", name);
    if (!type_is_integer(counted->compared))
        return "its bound is not known to be an integer";
    if (!counted->is_bound_invariant)
        return "its bound may change while it runs";
    if (!counted->counter.stride)
        return string_format(cx, "'%s' does not advance by a constant", name);
    if (!steps_toward_bound(counted))
        return string_format(cx, "its test is not <, <=, > or >= in the direction of '%s'", name);
    return NULL;
}

Inductions loop_companions(Context *cx, const CountedLoop *counted) {
    Inductions companions = {0};
    const Node *loop = counted->loop;
    Nodes operands = expression_comma_operands(cx, loop_step(loop));
    FOR_EACH (operand, &operands) {
        const Symbol *variable = updated_variable(*operand);
        Induction companion;
        if (variable && variable != counted->counter.variable &&
            !describe_induction(cx, loop, *operand, &companion))
            VECTOR_PUSH(cx, &companions, companion);
    }
    return companions;
}

static LoopHint hint_of_count(const Node *count) {
    int64_t factor;
    if (!count)
        return (LoopHint){HINT_FULL, 0};
    if (!constant_integer(count, &factor) || factor < 0)
        return (LoopHint){HINT_OTHER, 0};
    return factor <= 1 ? (LoopHint){HINT_NEVER, 0} : (LoopHint){HINT_FACTOR, factor};
}

LoopHint loop_hint(const Node *loop) {
    const Node *hints = loop->children[LOOP_HINTS];
    if (!hints || !hints->count)
        return (LoopHint){HINT_NONE, 0};
    const Node *hint = node_attribute(loop, "opencl_unroll_hint");
    FOR_EACH_CHILD (pragma, hints) {
        if (pragma->kind != NODE_LOOP_PRAGMA)
            continue;
        if (name_is(pragma->name, "nounroll"))
            return (LoopHint){HINT_NEVER, 0};
        if (!name_is(pragma->name, "unroll"))
            return (LoopHint){HINT_OTHER, 0};
        hint = pragma;
    }
    return hint ? hint_of_count(node_child_from(hint, 0)) : (LoopHint){HINT_OTHER, 0};
}

Node *loop_of_jump(const Node *jump) {
    Node *owner = jump->parent;
    while (owner && !node_is_loop(owner) &&
           !(owner->kind == NODE_SWITCH && jump->kind == NODE_BREAK))
        owner = owner->parent;
    return owner;
}

static bool loop_always_runs(Context *cx, const Node *loop, const Node *part) {
    if (part == loop_body(loop)) {
        CountedLoop counted;
        return loop->kind == NODE_DO ||
               (!loop_analyze(cx, loop, &counted) && loop_trip_count(&counted) > 0);
    }
    return loop->kind != NODE_DO && part != loop_step(loop);
}

static bool always_runs(Context *cx, const Node *parent, const Node *child) {
    if (node_is_loop(parent))
        return loop_always_runs(cx, parent, child);
    if (node_is_choice(parent) || parent->kind == NODE_SWITCH)
        return child == parent->children[0];
    // In an expression, a statement expression may jump before any other operand is evaluated.
    uint32_t end = node_is_expression(parent) ? parent->count : node_index(child);
    for (uint32_t i = 0; i < end; i++)
        if (parent->children[i] != child && effects_of(parent->children[i]) & EFFECTS_JUMP)
            return false;
    return true;
}

bool loop_always_reaches(Context *cx, const Node *statement, const Node *node) {
    for (; node != statement; node = node->parent)
        if (!always_runs(cx, node->parent, node))
            return false;
    return true;
}

bool loop_repeats(const Node *node) {
    int64_t test;
    return node_is_loop(node) &&
           !(node->kind == NODE_DO && constant_integer(loop_condition(node), &test) && test == 0);
}
