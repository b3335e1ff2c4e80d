// A barrier shares its block with any store beside it, and with the comparison that follows it,
// unless LLVM has made that comparison before.
#include "passes/analysis/pocl/bare_barrier.h"

#include <stdlib.h>

#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_tails.h"
#include "passes/analysis/pocl/evident.h"

enum { MAX_COMPARISONS = 256 }; // that a test is compared with; after more, it counts as known

// The two sides of a comparison, subtracted.
typedef struct Difference {
    Polynomial value;
    int counters; // of unrolled loops, which are left out, so that the constant may be any
} Difference;

typedef struct Survey {
    Context *cx;
    const Uniformity *uniformity;
    const Evidence *evidence;
    Nodes comparisons; // that differ between work-items, so far
    Map counters;      // of the loops that LLVM may unroll
} Survey;

static const Symbol *unrolled_counter(Context *cx, const Node *statement) {
    CountedLoop counted;
    return node_is_loop(statement) && !loop_analyze(cx, statement, &counted) &&
                   loop_trip_count(&counted) >= 0
               ? counted.counter.variable
               : NULL;
}

// ---- What stands beside a barrier ----

// Whether the code leaves nothing in the barrier's block: LLVM may move what is pure and loads
// nothing.
static bool is_movable(const Node *code) {
    return !(effects_of(code) & (EFFECTS_WRITE | EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE |
                                 EFFECTS_JUMP | EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL));
}

// The first statement of it that stays, or with a `step` of -1 the last; or NULL.
static const Node *edge_of(Context *cx, const Node *statement, int step) {
    if (is_movable(statement) && barrier_tails_count_branches(cx, statement) == 0)
        return NULL;
    if (unrolled_counter(cx, statement))
        return edge_of(cx, loop_body(statement), step);
    if (statement->kind != NODE_BLOCK)
        return statement;
    const Node *edge = NULL;
    for (uint32_t i = 0; !edge && i < statement->count; i++)
        edge = edge_of(cx, statement->children[step > 0 ? i : statement->count - 1 - i], step);
    return edge;
}

// The next statement that stays, or with a `step` of -1 the one before. NULL at the end of an arm.
static const Node *neighbour_of(Context *cx, const Node *statement, int step) {
    const Node *parent = statement->parent;
    if (unrolled_counter(cx, parent)) // the neighbouring copy
        return edge_of(cx, statement, step);
    if (parent->kind != NODE_BLOCK)
        return NULL;
    for (int64_t i = (int64_t)node_index(statement) + step; i >= 0 && i < parent->count;
         i += step) {
        const Node *edge = edge_of(cx, parent->children[i], step);
        if (edge)
            return edge;
    }
    return neighbour_of(cx, parent, step);
}

// ---- Whether a test has been made before ----

static Difference difference_of(const Survey *survey, const Node *comparison) {
    Context *cx = survey->cx;
    Difference difference = {polynomial_subtract(cx,
                                                 affine_of(cx, comparison->children[LEFT]).value,
                                                 affine_of(cx, comparison->children[RIGHT]).value),
                             0};
    const Atoms atoms = polynomial_atoms(cx, difference.value);
    FOR_EACH (atom, &atoms) {
        if (atom->kind != ATOM_VARIABLE || !map_has(&survey->counters, atom->symbol))
            continue;
        difference.value =
            polynomial_substitute(cx, difference.value, *atom, polynomial_constant(0));
        difference.counters++;
    }
    return difference;
}

// `a < b` and `b - 1 >= a` are one comparison to LLVM.
static bool may_be_same(Context *cx, Difference one, Difference other) {
    int64_t distance = 0;
    return (polynomial_difference(one.value, other.value, &distance) ||
            polynomial_difference(one.value, polynomial_scale(cx, other.value, -1), &distance)) &&
           (one.counters || other.counters || llabs(distance) <= 1);
}

static const Node *first_test(const Node *condition) {
    const Node *test = node_strip(condition);
    const bool is_logical = node_is_binary(test, OP_AND) || node_is_binary(test, OP_OR);
    return is_logical || node_is_unary(test, OP_NOT) ? first_test(test->children[0]) : test;
}

static bool may_be_known(const Survey *survey, const Node *test, const Node *barrier) {
    if (!is_movable(test))
        return false;
    if (!expression_is_comparison(test) || survey->comparisons.count > MAX_COMPARISONS)
        return true;
    const Node *loop = node_enclosing_loop(barrier);
    if (loop && node_contains(loop, test) && effects_is_invariant(test, loop))
        return true;
    // Copies of one test differ if they have one counter, and may meet if they have two.
    const Difference own = difference_of(survey, test);
    FOR_EACH (earlier, &survey->comparisons)
        if (*earlier == test     ? own.counters > 1
            : own.value.is_valid ? may_be_same(survey->cx, own, difference_of(survey, *earlier))
                                 : node_equal(*earlier, test))
            return true;
    return false;
}

// The test that a statement may start with, or NULL.
static const Node *leading_test(Context *cx, const Node *statement) {
    if (!statement || node_is_loop(statement) || (effects_of(statement) & EFFECT_BARRIER))
        return NULL;
    FOR_EACH_NODE (node, statement)
        if (node_is_choice(node) && barrier_tails_count_branches(cx, node) > 0)
            return node->children[IF_CONDITION];
    return NULL;
}

static bool starts_with_known_test(const Survey *survey, const Node *statement, const Node *place) {
    const Node *test = leading_test(survey->cx, statement);
    return test && uniformity_of(survey->uniformity, test) &&
           may_be_known(survey, first_test(test), place);
}

static bool is_bare(const Survey *survey, const Node *barrier) {
    const Node *before = neighbour_of(survey->cx, barrier, -1);
    return (!before || barrier_tails_count_branches(survey->cx, before) > 0) &&
           starts_with_known_test(survey, neighbour_of(survey->cx, barrier, 1), barrier);
}

// ---- The barriers from which PoCL walks back ----

static bool is_barrier(const Node *node) {
    return node->kind == NODE_EXPRESSION && (effects_of(node) & EFFECT_BARRIER);
}

static bool may_be_skipped(Context *cx, const Node *barrier) {
    const Node *outer = barrier->parent;
    while (outer->kind == NODE_BLOCK || unrolled_counter(cx, outer))
        outer = outer->parent;
    return outer->kind != NODE_FUNCTION || !symbol_is_entry_point(outer->symbol);
}

// PoCL adds a barrier just behind the test by which a group skips one: where an arm starts, or
// after a jump. Returns the statement that it would precede, or NULL.
static const Node *find_implicit_place(const Survey *survey, const Node *test, bool precedes_last) {
    if (test->kind != NODE_IF || evident_test(survey->evidence, test->children[IF_CONDITION]) ||
        evident_control(survey->evidence, test->children[IF_THEN]))
        return NULL;
    if (effects_of(test->children[IF_THEN]) & EFFECT_BARRIER)
        return edge_of(survey->cx, test->children[IF_THEN], 1);
    const bool skips = precedes_last || (effects_of(node_enclosing_loop(test)) & EFFECT_BARRIER);
    return skips && (effects_of(test) & EFFECTS_JUMP) ? neighbour_of(survey->cx, test, 1) : NULL;
}

BareBarriers bare_barrier_find(Context *cx, const Node *function) {
    Survey survey = {.cx = cx, .uniformity = uniformity_analyze(cx, function)};
    survey.evidence = evident_prepare(cx, function, survey.uniformity);
    const Node *last = NULL;
    FOR_EACH_NODE (node, function) {
        if (unrolled_counter(cx, node))
            map_add(cx, &survey.counters, unrolled_counter(cx, node));
        last = is_barrier(node) ? node : last;
    }
    BareBarriers bare = {0};
    size_t exposed = 0; // those that another barrier follows
    bool has_returned = false, precedes_last = true;
    FOR_EACH_NODE (node, function) {
        has_returned |= node->kind == NODE_RETURN || node->kind == NODE_GOTO;
        precedes_last &= node != last;
        if (node->kind == NODE_BINARY && expression_is_comparison(node) &&
            uniformity_of(survey.uniformity, node))
            VECTOR_PUSH(cx, &survey.comparisons, node);
        const Node *next = find_implicit_place(&survey, node, precedes_last);
        if (starts_with_known_test(&survey, next, next))
            VECTOR_PUSH(cx, &bare.implicit, (Node *)next);
        if (!is_barrier(node) || !(has_returned || may_be_skipped(cx, node)))
            continue;
        const size_t earlier = bare.written.count;
        if (is_bare(&survey, node))
            VECTOR_PUSH(cx, &bare.written, node);
        exposed = node_enclosing_loop(node) ? bare.written.count : earlier;
    }
    bare.written.count = exposed;
    return bare;
}
