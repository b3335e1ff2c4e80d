// Orders of different ids are of different integers; all others may be of one.
#include "passes/analysis/pocl/cases.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/launch_sum.h"
#include "passes/analysis/pocl/origin.h"

enum {
    LEAST_CASES = 3,
    MOST_COPIES = 256,        // of a loop's body
    OTHER = GROUP_DIMENSIONS, // the tests that are on no one id
    PART_OF_ID,               // as `(id & 3) == data`, whose copies in a tile cover all values
    SEVERAL,
    NOT_A_CASE,
};

typedef struct Tally {
    Context *cx;
    Accesses accesses;
    Ranges *ranges;
    bool has_barriers; // then a preset may fix the group's size, and so the trips of any loop
    bool floats_count;
    int cases[OTHER + 1];
} Tally;

// ---- Integers ----

static bool stems_from(const Tally *tally, const Node *value, Origin origin) {
    return origin_of(tally->cx, &tally->accesses, value) & origin;
}

// Of a test of the sum's sign.
static int classify_sum(const Tally *tally, Polynomial sum) {
    bool has_other = false; // than sizes, arguments and the ids of one dimension
    int kind = OTHER;
    const Atoms atoms = polynomial_atoms(tally->cx, sum);
    FOR_EACH (atom, &atoms) {
        if (atom->kind != ATOM_QUERY) {
            if (stems_from(tally, atom->node, ORIGIN_ID))
                return PART_OF_ID;
            has_other |= atom->kind != ATOM_VARIABLE || !symbol_is_fixed_argument(atom->symbol);
        } else if (query_is_id(atom->query.kind)) {
            has_other |=
                atom->query.dimension < 0 || (kind != OTHER && kind != atom->query.dimension);
            kind = atom->query.dimension;
        }
    }
    if (!launch_sum_is_moderate(sum))
        return PART_OF_ID;
    return has_other ? OTHER : kind;
}

// ---- Floats ----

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

// ---- Tests ----

static bool is_hinted(const Node *loop) {
    return loop_hint(loop).kind != HINT_NONE && loop_hint(loop).kind != HINT_NEVER;
}

// Of its first test. If unsigned, `0 < n - 1` is a test for equality.
static int classify_loop(const Tally *tally, const Node *loop) {
    Context *cx = tally->cx;
    CountedLoop counted;
    if (loop_analyze(cx, loop, &counted) || !counted.counter.start || !counted.bound)
        return is_hinted(loop) ? SEVERAL : OTHER;
    if (loop_trip_count(&counted) >= 0)
        return NOT_A_CASE;
    const Polynomial start = affine_of(cx, counted.counter.start).value;
    const Polynomial bound = affine_of(cx, counted.bound).value;
    const Polynomial trips = polynomial_subtract(cx, bound, start);
    const bool is_order = type_is_signed(counted.compared) || (!start.constant && !bound.constant);
    if (is_hinted(loop) && (tally->cases[OTHER] > 0 || !launch_sum_is_shared(cx, trips) ||
                            polynomial_range(cx, trips, tally->ranges, loop).most <= MOST_COPIES))
        return SEVERAL; // a test may bound its trips, which then are the cases
    return is_order && launch_sum_is_shared(cx, start) && launch_sum_is_shared(cx, bound)
               ? NOT_A_CASE
               : classify_sum(tally, trips);
}

// The dimension of the id that it is on, or one of the kinds behind those.
static int classify(const Tally *tally, const Node *test) {
    Context *cx = tally->cx;
    const Node *user = node_user(test);
    if (node_is_loop(user) && !(effects_of(loop_body(user)) & EFFECTS_JUMP))
        return effects_of(user) & EFFECT_BARRIER ? NOT_A_CASE : classify_loop(tally, user);
    if (node_is_loop(user) && is_hinted(user))
        return SEVERAL;
    if (is_float(test) || compares_floats(test))
        return tally->floats_count || test->op == OP_EQUAL || test->op == OP_NOT_EQUAL ? OTHER
                                                                                       : NOT_A_CASE;
    const bool compares = expression_is_comparison(test);
    const Node *left = compares ? test->children[LEFT] : test;
    if (!type_is_integer(left->type) || (compares && !type_is_integer(test->children[RIGHT]->type)))
        return stems_from(tally, test, ORIGIN_ID) ? PART_OF_ID : OTHER;
    const Polynomial right =
        compares ? affine_of(cx, test->children[RIGHT]).value : polynomial_constant(0);
    const int kind = classify_sum(tally, polynomial_subtract(cx, affine_of(cx, left).value, right));
    // An equality may make one integer of two ids.
    const bool is_order = compares && test->op != OP_EQUAL && test->op != OP_NOT_EQUAL;
    return is_order || kind == PART_OF_ID ? kind : OTHER;
}

static bool is_test(const Node *node) {
    return expression_is_test(node) && !loop_evaluate(node, &(Value){0});
}

static bool is_counter(Context *cx, const Node *side, const Node *loop) {
    CountedLoop counted;
    return !loop_analyze(cx, loop, &counted) && !loop_check_linear(cx, &counted) &&
           counted.counter.variable == expression_symbol(side) &&
           type_bits(counted.counter.variable->type) >= 32;
}

// No guard has left it few values.
static bool is_any_global_id(const Tally *tally, const Node *side) {
    const Polynomial sum = affine_of(tally->cx, side).value;
    const Term *term = sum.is_valid && sum.count == 1 ? sum.terms : NULL;
    const Range range = range_of(tally->ranges, side);
    return term && term->degree == 1 && term->factor == 1 && term->atoms[0]->kind == ATOM_QUERY &&
           term->atoms[0]->query.kind == QUERY_GLOBAL_ID &&
           range.most - MOST_COPIES > (range.least > 0 ? range.least : 0);
}

// As `j != id` does, whose copies cannot cover all ids.
static bool relates_counter_to_id(const Tally *tally, const Node *test, const Node *loop) {
    if (!expression_is_comparison(test))
        return false;
    const Node *left = test->children[LEFT], *right = test->children[RIGHT];
    return (is_counter(tally->cx, left, loop) && is_any_global_id(tally, right)) ||
           (is_counter(tally->cx, right, loop) && is_any_global_id(tally, left));
}

// A pass that adds barriers may also ask for any loop to be unrolled.
static bool may_be_repeated(const Tally *tally, const Node *node) {
    const Node *user = node_user(node);
    const Node *innermost = node_enclosing_loop(node_is_loop(user) ? user : node);
    if (innermost && !tally->has_barriers && stems_from(tally, node, ORIGIN_CHANGE) &&
        !relates_counter_to_id(tally, node, innermost))
        return true;
    for (const Node *loop = innermost; loop; loop = node_enclosing_loop(loop))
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
    const Tally none = {cx, accesses_of(cx, function), ranges_create(cx, function),
                        .has_barriers = effects_of(function) & EFFECT_BARRIER,
                        .floats_count = makes_float_of_integer(cx, function)};
    Tally tally = none;
    FOR_EACH_NODE (node, function) {
        if (node->kind == NODE_CALL && calls_test(&tally, node))
            return true;
        if (statement_call(node, "barrier") && !node_enclosing(node, NODE_IF))
            tally = none;
        int kind = is_test(node) ? classify(&tally, node) : NOT_A_CASE;
        if (kind == NOT_A_CASE)
            continue;
        if (kind == SEVERAL || (kind == PART_OF_ID && !tally.has_barriers))
            return true;
        kind = kind == PART_OF_ID ? OTHER : kind;
        tally.cases[kind] += may_be_repeated(&tally, node) ? LEAST_CASES : 1;
        for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++) {
            if (tally.cases[dimension] + tally.cases[OTHER] >= LEAST_CASES)
                return true;
        }
    }
    return false;
}
