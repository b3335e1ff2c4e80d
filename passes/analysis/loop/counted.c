// A loop is counted if its test mentions a variable that one update changes, once a trip. This
// finds the counter, its start, step and bound, and what the loop's hints ask for.
#include "frontend/support/text.h"
#include "frontend/tree/operator.h"
#include "passes/analysis/loop.h"

enum { MAX_LOOKBACK = 32 }; // statements searched for a start value, and for an update

// The variable that an assignment, ++ or -- changes as a whole.
static Symbol *updated_variable(const Node *node) {
    return expression_is_assignment(node) ? expression_symbol(node->children[OPERAND]) : NULL;
}

static bool is_int_or_long(const Type *type) {
    return type_is_signed(type) && type_bits(type) >= 32;
}

bool loop_counter_overflows(const Induction *counter) {
    const Type *type = counter->variable->type;
    return is_int_or_long(type) && !type->is_enum &&
           (!counter->step || (type_is_integer(counter->step->type) &&
                               type_equal(type_common_scalar(type, counter->step->type), type)));
}

// A stride promises that a counter of type int or long does not wrap around, since that would be an
// overflow. With `i += 4u` it is none.
static bool may_wrap_unexpectedly(const Induction *induction) {
    return is_int_or_long(induction->variable->type) && !loop_counter_overflows(induction);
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
        (!induction->step ||
         (loop_evaluate_integer(induction->step, &amount) && !may_wrap_unexpectedly(induction))) &&
        amount > INT32_MIN && amount <= INT32_MAX)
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
            return string_format(cx, "the counter '%s' changes more than once in an iteration",
                                 name);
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
        return effects_mentions(loop_step(loop), counter) ? NULL : update;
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
        return "its condition mentions no counter that changes at the end of each iteration";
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
    if (counted->place != UPDATE_IN_STEP)
        return "it is not a for loop that advances its counter in its third clause";
    if (!counted->bound)
        return string_format(cx, "its test does not compare '%s' with a bound", name);
    if (!type_is_integer(counted->compared))
        return "its bound is not known to be an integer";
    if (!counted->is_bound_invariant)
        return "its bound may change while it runs";
    if (!counted->counter.stride)
        return string_format(cx, "'%s' does not advance by a constant", name);
    if (!loop_steps_toward_bound(counted))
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
