// The range of a variable at a place. It starts from the variable's sole value, or from its type,
// and is narrowed by each test that must have held to get there:
//
//     if (x >= width) return;          an earlier exit, for a variable that never changes
//     if (x > 0) ... x ...             an enclosing test, if the variable does not change inside
//     for (x = 3; x < 9; x++) ... x    a loop's test, and the start of a counter that goes one way
#include "passes/analysis/range/ranges.h"

#include "frontend/tree/operator.h"
#include "passes/analysis/loop.h"

// Past these, a variable is not worth the time that each question about it would take.
enum { MAX_WRITES = 64, MAX_EXITS = 8 };

typedef struct Variable {
    const Symbol *symbol;
    Range given; // of every value that it is given
    Nodes writes;
    Nodes exits; // the `if` statements that test it and then leave their block
} Variable;

static bool is_switch_body(const Node *node) {
    return node_is(node->parent, NODE_SWITCH);
}

// A goto, or a case label inside another statement, can bypass any test.
static bool is_structured(Ranges *ranges) {
    if (ranges->flow == FLOW_UNEXAMINED) {
        ranges->flow = FLOW_STRUCTURED;
        FOR_EACH_NODE (node, ranges->function)
            if (node->kind == NODE_LABEL ||
                (statement_is_case(node) && !statement_is_case(node->parent) &&
                 !(node->parent->kind == NODE_BLOCK && is_switch_body(node->parent))))
                ranges->flow = FLOW_JUMPS_IN;
    }
    return ranges->flow == FLOW_STRUCTURED;
}

static bool is_exit(const Node *statement) {
    if (statement->kind != NODE_IF || statement->parent->kind != NODE_BLOCK ||
        is_switch_body(statement->parent))
        return false;
    const Node *last = statement_final(statement->children[IF_THEN]);
    return last->kind == NODE_RETURN || last->kind == NODE_BREAK || last->kind == NODE_CONTINUE;
}

static void note_use(Context *cx, Variable *variable, Node *use) {
    if (effects_use(use) & USE_WRITE) {
        VECTOR_PUSH(cx, &variable->writes, use);
    } else if (!variable->symbol->is_changed && variable->exits.count < MAX_EXITS) {
        Node *statement = node_statement(use);
        const bool is_noted = variable->exits.count && VECTOR_LAST(&variable->exits) == statement;
        if (statement && !is_noted && is_exit(statement))
            VECTOR_PUSH(cx, &variable->exits, statement);
    }
}

static Variable *variable_of(Ranges *ranges, const Symbol *symbol) {
    Variable *variable = map_get(&ranges->variables, symbol);
    if (variable)
        return variable;
    variable = NEW(ranges->cx, Variable);
    *variable = (Variable){.symbol = symbol, .given = range_of_type(symbol->type)};
    map_put(ranges->cx, &ranges->variables, symbol, variable);
    FOR_EACH (use, &symbol->uses)
        note_use(ranges->cx, variable, *use);
    const Node *value = effects_sole_value(symbol);
    if (value)
        variable->given = range_evaluate_as(ranges, value, value, symbol->type);
    return variable;
}

static bool is_written_in(const Variable *variable, const Node *root) {
    if (variable->writes.count > MAX_WRITES)
        return true;
    FOR_EACH (write, &variable->writes)
        if (node_contains(root, *write))
            return true;
    return false;
}

static int64_t step_from(int64_t bound, int64_t step) {
    return bound == INT64_MIN || bound == INT64_MAX ? bound : bound + step;
}

// Narrows the range of `name`, given that `name op other` holds.
static Range narrow_by_comparison(Ranges *ranges, Range range, const Node *name, Operator op,
                                  const Node *other) {
    const Type *compared = type_common(ranges->cx, name->type, other->type);
    if (!compared || !range_fits(range, compared))
        return range;
    const Range bound = range_evaluate_as(ranges, other, other, compared);
    switch (op) {
    case OP_LESS:
        return range_intersect(range, (Range){INT64_MIN, step_from(bound.most, -1)});
    case OP_LESS_EQUAL:
        return range_intersect(range, (Range){INT64_MIN, bound.most});
    case OP_GREATER:
        return range_intersect(range, (Range){step_from(bound.least, 1), INT64_MAX});
    case OP_GREATER_EQUAL:
        return range_intersect(range, (Range){bound.least, INT64_MAX});
    case OP_EQUAL:
        return range_intersect(range, bound);
    default:
        return range;
    }
}

static Range narrow(Ranges *ranges, const Symbol *symbol, Range range, const Node *test,
                    bool holds) {
    test = node_strip(test);
    if (!type_is_integer(test->type) || ranges->fuel-- <= 0)
        return range;
    if (node_is_unary(test, OP_NOT))
        return narrow(ranges, symbol, range, test->children[OPERAND], !holds);
    if (test->kind != NODE_BINARY)
        return range;
    const Node *left = test->children[LEFT], *right = test->children[RIGHT];
    if (test->op == (holds ? OP_AND : OP_OR))
        return narrow(ranges, symbol, narrow(ranges, symbol, range, left, holds), right, holds);
    if (!operator_is_comparison(test->op))
        return range;
    const Operator op = holds ? test->op : operator_negate(test->op);
    if (expression_symbol(left) == symbol)
        return narrow_by_comparison(ranges, range, left, op, right);
    if (expression_symbol(right) == symbol)
        return narrow_by_comparison(ranges, range, right, operator_mirror(op), left);
    return range;
}

static const CountedLoop *counted_loop(Ranges *ranges, const Node *loop) {
    if (!map_has(&ranges->loops, loop)) {
        CountedLoop *counted = NEW(ranges->cx, CountedLoop);
        map_put(ranges->cx, &ranges->loops, loop,
                loop_analyze(ranges->cx, loop, counted) ? NULL : counted);
    }
    return map_get(&ranges->loops, loop);
}

// A counter stays on one side of its start, unless it wraps around.
static Range narrow_by_start(Ranges *ranges, const Symbol *symbol, Range range, const Node *loop) {
    const CountedLoop *counted = counted_loop(ranges, loop);
    if (!counted || counted->counter.variable != symbol || !counted->counter.start)
        return range;
    const Induction *counter = &counted->counter;
    const Range start = range_evaluate_as(ranges, counter->start, counter->start, symbol->type);
    if (counter->op == OP_SHIFT_RIGHT && start.least >= 0)
        return range_intersect(range, (Range){0, start.most});
    if (!loop_counter_overflows(counter) || counter->stride == 0)
        return range;
    return range_intersect(range, counter->stride > 0 ? (Range){start.least, INT64_MAX}
                                                      : (Range){INT64_MIN, start.most});
}

// What is known on the way down from `parent` to its `child`.
static Range narrow_by_parent(Ranges *ranges, const Variable *variable, Range range,
                              const Node *parent, const Node *child) {
    const Symbol *symbol = variable->symbol;
    if (node_is_choice(parent) && child != parent->children[0]) {
        const Node *test = parent->children[0];
        if (is_written_in(variable, test) || is_written_in(variable, child))
            return range;
        const bool holds = child == parent->children[1] && parent->op != OP_OR;
        return narrow(ranges, symbol, range, test, holds);
    }
    if ((parent->kind == NODE_FOR || parent->kind == NODE_WHILE) && child == loop_body(parent)) {
        const Node *test = loop_condition(parent);
        if (!test || is_written_in(variable, test) || is_written_in(variable, child))
            return range;
        if (symbol->is_changed)
            range = narrow_by_start(ranges, symbol, range, parent);
        return narrow(ranges, symbol, range, test, true);
    }
    FOR_EACH (exit, &variable->exits)
        if ((*exit)->parent == parent && node_index(*exit) < node_index(child))
            range = narrow(ranges, symbol, range, (*exit)->children[IF_CONDITION], false);
    return range;
}

static Range narrow_on_way_to(Ranges *ranges, const Variable *variable, const Node *place) {
    if (!place->parent || place == ranges->function)
        return variable->given;
    const Range outer = narrow_on_way_to(ranges, variable, place->parent);
    return narrow_by_parent(ranges, variable, outer, place->parent, place);
}

Range range_of_variable(Ranges *ranges, const Symbol *symbol, const Node *place) {
    if (symbol->is_escaped || symbol->type->is_volatile || symbol->type->space != SPACE_PRIVATE)
        return range_of_type(symbol->type);
    const Variable *variable = variable_of(ranges, symbol);
    return is_structured(ranges) ? narrow_on_way_to(ranges, variable, place) : variable->given;
}
