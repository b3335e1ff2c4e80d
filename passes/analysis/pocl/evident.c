// Follows a value back to an id, through operations in which nothing can cancel it.
#include "passes/analysis/pocl/evident.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/affine/reaching.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

// These keep the time for one question constant.
enum { MAX_STEPS = 128, MAX_STATEMENTS_SEARCHED = 32 };

typedef struct Search {
    Context *cx;
    const Uniformity *uniformity;
    int steps;
} Search;

static bool differs(Search *search, const Node *value);

// ---- Values ----

static bool is_load(const Node *value) {
    return node_strip(value)->kind == NODE_INDEX;
}

// Two values that differ along one dimension may do so in step.
static bool differ_apart(Search *search, const Node *left, const Node *right) {
    if (uniformity_of(search->uniformity, left) & uniformity_of(search->uniformity, right))
        return (is_load(left) && differs(search, left)) ||
               (is_load(right) && differs(search, right));
    return differs(search, left) || differs(search, right);
}

static bool write_differs(Search *search, const Node *write) {
    if (write->kind == NODE_VARIABLE)
        return differs(search, write->children[VARIABLE_INITIALIZER]);
    return write->kind == NODE_ASSIGN && write->op == OP_NONE &&
           differs(search, write->children[RIGHT]);
}

static bool only_moves(const Search *search, const Node *write) {
    if (write->kind != NODE_ASSIGN)
        return expression_is_assignment(write); // ++ or --
    return (write->op == OP_ADD || write->op == OP_SUBTRACT) &&
           !uniformity_of(search->uniformity, write->children[RIGHT]);
}

static bool variable_differs(Search *search, const Node *name) {
    const Definition definition = reaching_definition(search->cx, name->symbol, name);
    if (definition.kind == DEFINITION_ENTRY ||
        (definition.kind == DEFINITION_WRITE && write_differs(search, definition.node)))
        return true;
    Nodes writes = {0};
    if (!reaching_writes(search->cx, name->symbol, REACHING_MAX_USES, &writes))
        return false;
    bool is_set = false;
    FOR_EACH (write, &writes) {
        if (only_moves(search, *write) ||
            ((*write)->kind == NODE_VARIABLE && !(*write)->children[VARIABLE_INITIALIZER]))
            continue;
        if (!write_differs(search, *write))
            return false;
        is_set = true;
    }
    return is_set;
}

static bool call_differs(Search *search, const Node *call) {
    if (query_is_id(query_of(call).kind) || (effects_of_node(call) & EFFECT_ATOMIC))
        return true;
    const Node *varying = NULL;
    for (uint32_t i = 1; i < call->count; i++) {
        if (!uniformity_of(search->uniformity, call->children[i]))
            continue;
        if (varying)
            return false;
        varying = call->children[i];
    }
    return call_builtin(call) && differs(search, varying);
}

static bool differs(Search *search, const Node *value) {
    if (!value || ++search->steps > MAX_STEPS || !uniformity_of(search->uniformity, value))
        return false;
    value = node_strip(value);
    Node *const *operands = value->children;
    switch (value->kind) {
    case NODE_NAME:
        return variable_differs(search, value);
    case NODE_CALL:
        return call_differs(search, value);
    case NODE_CAST:
        return differs(search, operands[value->count - 1]);
    case NODE_UNARY:
        return differs(search, operands[OPERAND]);
    case NODE_INDEX:
        return !symbol_is_private(effects_variable(value)) &&
               (differs(search, operands[LEFT]) || differs(search, operands[RIGHT]));
    case NODE_BINARY:
        if (expression_is_logical(value)) // either operand may be the one that decides
            return differs(search, operands[LEFT]) && differs(search, operands[RIGHT]);
        if (value->op == OP_ADD || value->op == OP_MULTIPLY)
            return differs(search, operands[LEFT]) || differs(search, operands[RIGHT]);
        return value->op != OP_COMMA && differ_apart(search, operands[LEFT], operands[RIGHT]);
    default:
        return false;
    }
}

bool evident_value(Context *cx, const Uniformity *uniformity, const Node *value) {
    return differs(&(Search){cx, uniformity, 0}, value);
}

// ---- Control ----

// Whether each way to that answer passes a test that differs.
static bool answer_differs(Search *search, const Node *test, bool answer) {
    test = test ? node_strip(test) : NULL;
    if (test && node_is_unary(test, OP_NOT))
        return answer_differs(search, test->children[OPERAND], !answer);
    if (test && node_is_binary(test, answer ? OP_AND : OP_OR))
        return answer_differs(search, test->children[LEFT], answer) ||
               answer_differs(search, test->children[RIGHT], answer);
    return differs(search, test);
}

static bool trips_differ(Search *search, const Node *loop) {
    CountedLoop counted;
    if (!loop_analyze(search->cx, loop, &counted) && counted.counter.start && counted.bound)
        return differ_apart(search, counted.counter.start, counted.bound);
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

static bool entry_differs(Search *search, const Node *node) {
    const Node *parent = node->parent;
    if (node_is_loop(node) && trips_differ(search, node))
        return true;
    if (parent->kind == NODE_BLOCK)
        return follows_exit(search, node);
    if (node_index(node) == IF_CONDITION)
        return false;
    if (parent->kind == NODE_SWITCH)
        return differs(search, parent->children[IF_CONDITION]);
    return node_is_choice(parent) &&
           answer_differs(search, parent->children[IF_CONDITION],
                          node_index(node) == IF_THEN && parent->op != OP_OR);
}

bool evident_control(Context *cx, const Uniformity *uniformity, const Node *node) {
    if (!uniformity_of_control(uniformity, node))
        return false;
    for (; node->kind != NODE_FUNCTION; node = node->parent)
        if (entry_differs(&(Search){cx, uniformity, 0}, node))
            return true;
    return false;
}
