// Follows a value back to an id, through the few operations in which LLVM cannot lose it.
#include "passes/analysis/pocl/evident.h"

#include "frontend/sema/builtin.h"
#include "frontend/tree/operator.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/affine/reaching.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

// These bound the work for one question.
enum { MAX_STEPS = 128, MAX_STATEMENTS_SEARCHED = 64 };

typedef struct Search {
    const Evidence *evidence;
    int steps;
} Search;

static bool differs(Search *search, const Node *value);

static Dimensions varies(const Search *search, const Node *value) {
    return uniformity_of(search->evidence->uniformity, value);
}

// ---- Variables ----

static const Node *value_written(const Node *write) {
    if (write->kind == NODE_VARIABLE)
        return write->children[VARIABLE_INITIALIZER];
    return write->kind == NODE_ASSIGN && write->op == OP_NONE ? write->children[RIGHT] : NULL;
}

// The value that a name was last given on every path, or NULL.
static const Node *value_reaching(const Search *search, const Node *name) {
    const Definition definition = reaching_definition(search->evidence->cx, name->symbol, name);
    return definition.kind == DEFINITION_WRITE ? value_written(definition.node) : NULL;
}

static bool only_moves(const Search *search, const Node *write) {
    if (write->kind != NODE_ASSIGN)
        return expression_is_assignment(write); // ++ or --
    return (write->op == OP_ADD || write->op == OP_SUBTRACT) &&
           !varies(search, write->children[RIGHT]);
}

static bool variable_differs(Search *search, const Node *name) {
    const Node *reaching = value_reaching(search, name);
    if (reaching)
        return differs(search, reaching);
    Nodes writes = {0};
    if (!reaching_writes(search->evidence->cx, name->symbol, REACHING_MAX_USES, &writes))
        return false;
    bool is_set = false;
    FOR_EACH (write, &writes) {
        if (only_moves(search, *write) ||
            ((*write)->kind == NODE_VARIABLE && !value_written(*write)))
            continue;
        if (!differs(search, value_written(*write)))
            return false;
        is_set = true;
    }
    return is_set;
}

// ---- Loads ----

// LLVM hands a stored value on to a load, unless a barrier comes between them.
static bool may_follow_store(const Node *load) {
    const Effects reads = effects_of(load);
    const Effects writes = (reads & EFFECT_READS_GLOBAL ? EFFECT_WRITES_GLOBAL : 0) |
                           (reads & EFFECT_READS_LOCAL ? EFFECT_WRITES_LOCAL : 0);
    int searched = 0;
    for (const Node *node = load; node->parent->kind != NODE_FUNCTION; node = node->parent) {
        for (uint32_t i = node_index(node); i-- > 0;) {
            const Node *earlier = node->parent->children[i];
            if (statement_call(earlier, "barrier"))
                return false;
            if (++searched > MAX_STATEMENTS_SEARCHED || (effects_of(earlier) & writes))
                return true;
        }
    }
    return !symbol_is_entry_point(node_enclosing(load, NODE_FUNCTION)->symbol);
}

static bool load_differs(Search *search, const Node *load) {
    load = node_strip(load);
    if (load->kind != NODE_INDEX || (effects_of(load) & EFFECT_READS_PRIVATE) ||
        symbol_is_private(effects_variable(load)) || may_follow_store(load))
        return false;
    for (const Node *row = load; row->kind == NODE_INDEX; row = node_strip(row->children[LEFT]))
        if (differs(search, row->children[RIGHT]))
            return true;
    return false;
}

static bool are_distinct_loads(const Node *left, const Node *right) {
    return node_strip(left)->kind == NODE_INDEX && node_strip(right)->kind == NODE_INDEX &&
           !node_equal(left, right);
}

// ---- Values ----

static const Node *strip_wide_casts(const Node *value) {
    value = node_strip(value);
    while (value->kind == NODE_CAST && type_is_integer(value->type) && type_bits(value->type) >= 32)
        value = node_strip(value->children[value->count - 1]);
    return value;
}

static bool is_id(const Search *search, const Node *value) {
    for (int steps = 0; value && steps < MAX_STEPS; steps++) {
        value = strip_wide_casts(value);
        if (value->kind != NODE_NAME)
            return query_is_id(query_of(value).kind);
        value = value_reaching(search, value);
    }
    return false;
}

// Two values that differ along one dimension may do so in step.
static bool differ_apart(Search *search, const Node *left, const Node *right) {
    if (varies(search, left) & varies(search, right))
        return are_distinct_loads(left, right) &&
               (load_differs(search, left) || load_differs(search, right));
    return differs(search, left) || differs(search, right);
}

static bool operation_differs(Search *search, const Node *operation) {
    const Node *left = operation->children[LEFT], *right = operation->children[RIGHT];
    switch (operation->op) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
        return differ_apart(search, left, right);
    case OP_DIVIDE:
    case OP_REMAINDER:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_BIT_AND:
        return (is_id(search, left) || load_differs(search, left)) &&
               loop_evaluate(right, &(Value){0});
    default:
        return false;
    }
}

static bool differs(Search *search, const Node *value) {
    if (!value || ++search->steps > MAX_STEPS || !varies(search, value))
        return false;
    value = strip_wide_casts(value);
    const Range range = range_of(search->evidence->ranges, value);
    if (range.least >= range.most)
        return false;
    if (value->kind == NODE_NAME)
        return variable_differs(search, value);
    if (value->kind == NODE_BINARY)
        return operation_differs(search, value);
    return query_is_id(query_of(value).kind) || (effects_of_node(value) & EFFECT_ATOMIC) ||
           load_differs(search, value);
}

// ---- Tests ----

static bool may_go_both_ways(Range left, Operator op, Range right) {
    if (op == OP_GREATER || op == OP_LESS_EQUAL)
        return may_go_both_ways(right, operator_mirror(op), left);
    const bool is_order = op == OP_LESS || op == OP_GREATER_EQUAL;
    return left.most >= right.least &&
           (is_order ? left.least < right.most : left.least <= right.most);
}

static bool comparison_differs(Search *search, const Node *left, Operator op, const Node *right) {
    Context *cx = search->evidence->cx;
    Ranges *ranges = search->evidence->ranges;
    if (!differ_apart(search, left, right))
        return false;
    if (!type_is_integer(left->type) || !type_is_integer(right->type))
        return load_differs(search, left) || load_differs(search, right);
    const Polynomial difference =
        polynomial_subtract(cx, affine_of(cx, left).value, affine_of(cx, right).value);
    return may_go_both_ways(range_of(ranges, left), op, range_of(ranges, right)) &&
           may_go_both_ways(polynomial_range(cx, difference, ranges, left), op, (Range){0, 0});
}

// Whether each way to that answer passes a test that differs.
static bool answer_differs(Search *search, const Node *test, bool answer) {
    if (!test || ++search->steps > MAX_STEPS)
        return false;
    test = node_strip(test);
    if (test->kind == NODE_NAME && value_reaching(search, test))
        return answer_differs(search, value_reaching(search, test), answer);
    Node *const *operands = test->children;
    if (node_is_unary(test, OP_NOT))
        return answer_differs(search, operands[OPERAND], !answer);
    if (expression_is_logical(test)) {
        const bool is_left = answer_differs(search, operands[LEFT], answer);
        const bool needs_both = (test->op == OP_AND) != answer;
        return is_left == needs_both ? answer_differs(search, operands[RIGHT], answer) : is_left;
    }
    if (expression_is_comparison(test))
        return comparison_differs(search, operands[LEFT], test->op, operands[RIGHT]);
    return differs(search, test) &&
           may_go_both_ways(range_of(search->evidence->ranges, test), OP_EQUAL, (Range){0, 0});
}

bool evident_test(const Evidence *evidence, const Node *test) {
    return answer_differs(&(Search){evidence, 0}, test, true);
}

// ---- Control ----

static bool trips_differ(Search *search, const Node *loop) {
    CountedLoop counted;
    if (!loop_analyze(search->evidence->cx, loop, &counted) && counted.counter.start &&
        counted.bound)
        return comparison_differs(search, counted.counter.start, counted.comparison, counted.bound);
    return answer_differs(search, loop_condition(loop), true);
}

// As after `if (id >= n) return;`.
static bool follows_exit(Search *search, const Node *statement) {
    const uint32_t place = node_index(statement);
    for (uint32_t i = place; i-- > 0 && place - i <= MAX_STATEMENTS_SEARCHED;) {
        const Node *test = statement->parent->children[i];
        const Node *last = test->kind == NODE_IF ? statement_final(test->children[IF_THEN]) : NULL;
        if (last && (effects_of_node(last) & EFFECTS_JUMP) &&
            answer_differs(search, test->children[IF_CONDITION], false))
            return true;
    }
    return false;
}

// Passes write tests of few shapes, and random kernels try each of them on PoCL.
static bool is_made_to_differ(const Search *search, const Node *node) {
    const Node *test = node_is_loop(node) ? loop_condition(node) : node->children[IF_CONDITION];
    return (node->flags & NODE_FRESH) && test && varies(search, test);
}

static bool entry_differs(Search *search, const Node *node) {
    const Node *parent = node->parent;
    if (node_is_loop(node) && (is_made_to_differ(search, node) || trips_differ(search, node)))
        return true;
    if (parent->kind == NODE_BLOCK)
        return follows_exit(search, node);
    return node_is_choice(parent) && node_index(node) != IF_CONDITION &&
           (is_made_to_differ(search, parent) ||
            answer_differs(search, parent->children[IF_CONDITION],
                           node_index(node) == IF_THEN && parent->op != OP_OR));
}

bool evident_control(const Evidence *evidence, const Node *node) {
    if (!uniformity_of_control(evidence->uniformity, node))
        return false;
    for (; node->kind != NODE_FUNCTION; node = node->parent)
        if (entry_differs(&(Search){evidence, 0}, node))
            return true;
    return false;
}
