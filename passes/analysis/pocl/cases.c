// Tests on different ids are of different integers; all others may be of one. A guard such as
// `id < n` is a case only once `n` is known, and then only of that id.
#include "passes/analysis/pocl/cases.h"

#include <stdlib.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/access.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

enum {
    LEAST_CASES = 3,
    MOST_FACTOR = 1 << 16,    // a larger one may wrap, and leave a sum few values
    OTHER = GROUP_DIMENSIONS, // the tests that are on no one id
    GUARD,                    // and on: a guard of the id in each dimension
    NOT_A_CASE = GUARD + GROUP_DIMENSIONS,
};

typedef struct Tally {
    Context *cx;
    bool has_barriers; // then a preset may fix the group's size, and so the trips of any loop
    bool floats_count;
    int cases[NOT_A_CASE];
} Tally;

// What a sum of integers is made of.
typedef struct Makeup {
    int dimension; // of an id, or OTHER
    bool has_argument, has_other;
} Makeup;

static Makeup makeup_of(Context *cx, Polynomial sum) {
    Makeup makeup = {OTHER, .has_other = !sum.is_valid};
    for (size_t i = 0; i < sum.count; i++)
        makeup.has_other |= llabs(sum.terms[i].factor) > MOST_FACTOR;
    const Atoms atoms = polynomial_atoms(cx, sum);
    FOR_EACH (atom, &atoms) {
        if (atom->kind == ATOM_QUERY && query_is_id(atom->query.kind) && atom->query.dimension >= 0)
            makeup.dimension = atom->query.dimension;
        else if (atom->kind == ATOM_VARIABLE && symbol_is_fixed_argument(atom->symbol))
            makeup.has_argument = true;
        else
            makeup.has_other |= atom->kind != ATOM_QUERY;
    }
    return makeup;
}

static bool is_bound(Makeup side) {
    return side.has_argument && side.dimension == OTHER;
}

static bool is_float(const Node *node) {
    const Type *type = node->kind == NODE_VARIABLE ? node->symbol->type : node->type;
    return type && type_is_floating(type_lane(type));
}

static bool compares_floats(const Node *node) {
    return expression_is_comparison(node) &&
           (is_float(node->children[LEFT]) || is_float(node->children[RIGHT]));
}

// A lane, a private element or a table's: anything but a cell of the host's or the group's memory.
static bool picks_known_float(Context *cx, const Node *node) {
    Access access;
    if (!is_float(node))
        return false;
    if (!access_of(cx, node, &access))
        return node->kind == NODE_INDEX;
    const Symbol *root = access.address.root;
    return !root || (root->kind != SYMBOL_PARAMETER && access.space != SPACE_LOCAL) ||
           access.space == SPACE_PRIVATE;
}

static bool becomes_float(const Node *node) {
    const Node *user = node->parent;
    if (!type_is_integer(type_lane(node->type)) || user->kind == NODE_INDEX ||
        loop_evaluate(node, &(Value){0}))
        return false;
    return (is_float(user) && node_condition(user) != node) || compares_floats(user) ||
           user->kind == NODE_RETURN || user->kind == NODE_INITIALIZERS || call_definition(user);
}

// LLVM turns a test of such a float back into one of the integer, or of the index.
static bool makes_float_of_integer(Context *cx, const Node *function) {
    const Nodes functions = function_with_callees(cx, function);
    FOR_EACH (each, &functions) {
        FOR_EACH_NODE (node, *each) {
            const bool is_table = node->kind == NODE_NAME && node->type && node->symbol &&
                                  node->symbol->kind == SYMBOL_VARIABLE &&
                                  node->type->space == SPACE_CONSTANT &&
                                  node->type->kind == TYPE_ARRAY;
            if (is_table || (node_is_expression(node) && node->type &&
                             (becomes_float(node) || picks_known_float(cx, node))))
                return true;
        }
    }
    return false;
}

// Its first test is a guard at most. If unsigned, `0 < n - 1` is a test for equality.
static int classify_loop(Context *cx, const Node *loop) {
    CountedLoop counted;
    if (loop_analyze(cx, loop, &counted) || !counted.counter.start || !counted.bound)
        return OTHER;
    if (loop_trip_count(&counted) >= 0)
        return NOT_A_CASE;
    const Polynomial limit = affine_of(cx, counted.bound).value;
    const Makeup start = makeup_of(cx, affine_of(cx, counted.counter.start).value);
    const Makeup bound = makeup_of(cx, limit);
    if (start.has_other || bound.has_other)
        return OTHER;
    const int dimension = start.dimension < bound.dimension ? start.dimension : bound.dimension;
    if (dimension != OTHER)
        return dimension + (is_bound(start) || is_bound(bound) ? GUARD : 0);
    return type_is_signed(counted.compared) || limit.constant == 0 ? NOT_A_CASE : OTHER;
}

// The dimension of the id that it is on, or one of the kinds behind those.
static int classify(const Tally *tally, const Node *test) {
    Context *cx = tally->cx;
    const Node *user = node_user(test);
    if (node_is_loop(user) && !(effects_of(loop_body(user)) & EFFECTS_JUMP))
        return effects_of(user) & EFFECT_BARRIER ? NOT_A_CASE : classify_loop(cx, user);
    if (is_float(test) || compares_floats(test))
        return tally->floats_count || test->op == OP_EQUAL || test->op == OP_NOT_EQUAL ? OTHER
                                                                                       : NOT_A_CASE;
    if (!expression_is_comparison(test) || !type_is_integer(test->children[LEFT]->type) ||
        !type_is_integer(test->children[RIGHT]->type))
        return OTHER;
    const Polynomial left = affine_of(cx, test->children[LEFT]).value;
    const Polynomial right = affine_of(cx, test->children[RIGHT]).value;
    const Makeup whole = makeup_of(cx, polynomial_subtract(cx, left, right));
    if (whole.has_other || whole.dimension == OTHER)
        return OTHER;
    const bool is_guard = whole.has_argument && test->op != OP_EQUAL && test->op != OP_NOT_EQUAL &&
                          (is_bound(makeup_of(cx, left)) || is_bound(makeup_of(cx, right)));
    return whole.dimension + (is_guard ? GUARD : 0);
}

static bool is_test(const Node *node) {
    return expression_is_test(node) && !loop_evaluate(node, &(Value){0});
}

static bool may_be_repeated(const Tally *tally, const Node *node) {
    const Node *user = node_user(node);
    for (const Node *loop = node_enclosing_loop(node_is_loop(user) ? user : node); loop;
         loop = node_enclosing_loop(loop))
        if (loop_repeats(loop) && !(effects_of(loop) & EFFECT_BARRIER) &&
            (tally->has_barriers || loop_hint(loop).kind != HINT_NONE ||
             loop_has_constant_trips(tally->cx, loop)))
            return true;
    return false;
}

static bool calls_test(const Tally *tally, const Node *call) {
    const Nodes parts = function_with_callees(tally->cx, call);
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (node, parts.items[i])
            if (is_test(node) && classify(tally, node) != NOT_A_CASE)
                return true;
    return false;
}

bool cases_may_form_switch(Context *cx, const Node *function) {
    const Tally none = {cx, .has_barriers = effects_of(function) & EFFECT_BARRIER,
                        .floats_count = makes_float_of_integer(cx, function)};
    Tally tally = none;
    FOR_EACH_NODE (node, function) {
        if (node->kind == NODE_CALL && calls_test(&tally, node))
            return true;
        if (statement_call(node, "barrier") && !node_enclosing(node, NODE_IF))
            tally = none;
        const int kind = is_test(node) ? classify(&tally, node) : NOT_A_CASE;
        if (kind == NOT_A_CASE)
            continue;
        tally.cases[kind] += may_be_repeated(&tally, node) ? LEAST_CASES : 1;
        for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++) {
            const int own = tally.cases[dimension];
            if (own + tally.cases[OTHER] >= LEAST_CASES ||
                own + tally.cases[GUARD + dimension] >= LEAST_CASES)
                return true;
        }
    }
    return false;
}
