// Any test of an integer counts, but for a guard such as `id < n`. Tests on different ids are of
// different integers; all others may be of one.
#include "passes/analysis/pocl/cases.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"

enum {
    LEAST_CASES = 3,
    OTHER = GROUP_DIMENSIONS, // the tests that are on no one id
    NOT_A_CASE,
};

typedef struct Tally {
    Context *cx;
    bool has_barriers; // then a preset may fix the group's size, and so the trips of any loop
    int cases[OTHER + 1];
} Tally;

static bool is_argument(const Atom *atom) {
    const Symbol *symbol = atom->kind == ATOM_VARIABLE ? atom->symbol : NULL;
    return symbol && symbol->kind == SYMBOL_PARAMETER && !symbol_may_change(symbol) &&
           symbol_is_entry_point(node_enclosing(symbol->declaration, NODE_FUNCTION)->symbol);
}

// The dimension of the id that it is on, OTHER or NOT_A_CASE.
static int classify(Context *cx, const Node *test) {
    if (!expression_is_comparison(test))
        return type_is_floating(type_lane(test->type)) ? NOT_A_CASE : OTHER;
    const Node *left = test->children[LEFT], *right = test->children[RIGHT];
    if (type_is_floating(type_lane(left->type)) || type_is_floating(type_lane(right->type)))
        return NOT_A_CASE;
    if (!type_is_integer(left->type) || !type_is_integer(right->type))
        return OTHER;
    const Atoms atoms = polynomial_atoms(
        cx, polynomial_subtract(cx, affine_of(cx, left).value, affine_of(cx, right).value));
    int dimension = OTHER;
    bool has_argument = false, has_other = false;
    FOR_EACH (atom, &atoms) {
        if (atom->kind == ATOM_QUERY && query_is_id(atom->query.kind) && atom->query.dimension >= 0)
            dimension = atom->query.dimension;
        else if (is_argument(atom))
            has_argument = true;
        else
            has_other |= atom->kind != ATOM_QUERY;
    }
    if (has_other || dimension == OTHER)
        return OTHER;
    return has_argument && test->op != OP_EQUAL && test->op != OP_NOT_EQUAL ? NOT_A_CASE
                                                                            : dimension;
}

// A comparison anywhere, or what else is tested. The operands of && and ! count by themselves.
static bool is_test(const Node *node) {
    if (!node_is_expression(node) || !node->type || node->kind == NODE_PAREN ||
        expression_is_logical(node) || node_is_unary(node, OP_NOT) ||
        loop_evaluate(node, &(Value){0}))
        return false;
    const Node *user = node_user(node);
    if (node_is_loop(user) && !(effects_of(loop_body(user)) & EFFECTS_JUMP))
        return false;
    const Node *condition = barrier_choice_test_of(user);
    return expression_is_comparison(node) || node->type->kind == TYPE_BOOL ||
           expression_is_logical(user) || node_is_unary(user, OP_NOT) ||
           (condition && node_strip(condition) == node);
}

static bool may_be_repeated(const Tally *tally, const Node *node) {
    for (const Node *loop = node_enclosing_loop(node); loop; loop = node_enclosing_loop(loop))
        if (loop_repeats(loop) && !(effects_of(loop) & EFFECT_BARRIER) &&
            (tally->has_barriers || loop_has_constant_trips(tally->cx, loop)))
            return true;
    return false;
}

static bool calls_test(Context *cx, const Node *call) {
    const Nodes parts = function_with_callees(cx, call);
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (node, parts.items[i])
            if (is_test(node) && classify(cx, node) != NOT_A_CASE)
                return true;
    return false;
}

bool cases_may_form_switch(Context *cx, const Node *function) {
    const Tally none = {cx, .has_barriers = effects_of(function) & EFFECT_BARRIER};
    Tally tally = none;
    FOR_EACH_NODE (node, function) {
        if (node->kind == NODE_CALL && calls_test(cx, node))
            return true;
        if (statement_call(node, "barrier") && !node_enclosing(node, NODE_IF))
            tally = none;
        const int kind = is_test(node) ? classify(cx, node) : NOT_A_CASE;
        if (kind == NOT_A_CASE)
            continue;
        tally.cases[kind] += may_be_repeated(&tally, node) ? LEAST_CASES : 1;
        for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++)
            if (tally.cases[dimension] + tally.cases[OTHER] >= LEAST_CASES)
                return true;
    }
    return false;
}
