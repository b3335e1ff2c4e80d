// Loop normalization: a loop that starts at an id counts anew, so that it makes the same trips in
// all work-items.
//
//     for (i = row * n; i < (row + 1) * n; i++)  ->  for (i2 = 0; i2 < n; i2++)   i = row * n + i2
//     for (j = y - r; j <= y + r; j++)           ->  for (j2 = -r; j2 <= r; j2++) j = y + j2
//
// A window that is cut off at a border becomes a whole one, with a test:
//
//     for (j = max(y - r, 0); j <= y + r; j++)   ->  for (j = y - r; j <= y + r; j++) if (j >= 0)
#include <stdlib.h>

#include "passes/analysis/affine.h"
#include "passes/rewrite/compose.h"
#include "passes/transform/tile/scopes.h"

enum { LARGEST_SKEW = 1 << 16 }; // of a window's centre from the id

// Of a loop over ints, in exact arithmetic.
typedef struct Ends {
    Polynomial start, bound;
} Ends;

static bool holds_id(Context *cx, Polynomial polynomial) {
    const Atoms atoms = polynomial_atoms(cx, polynomial);
    FOR_EACH (atom, &atoms)
        if (query_is_id(atom->query.kind))
            return true;
    return false;
}

static bool counts_ints(Context *cx, Node *loop, CountedLoop *counted) {
    return !trips_analyze(cx, loop, counted) && counted->counter.stride == 1 &&
           type_equal(counted->compared, type_basic(TYPE_INT)) &&
           effects_is_invariant(counted->counter.start, loop);
}

// False unless the start moves with an id.
static bool read_ends(Context *cx, const CountedLoop *counted, Ends *ends) {
    const Reading reading = {.cx = cx, .flags = POLYNOMIAL_INDEX};
    const Affine start = affine_read(&reading, counted->counter.start, type_basic(TYPE_INT));
    const Affine bound = affine_read(&reading, counted->bound, type_basic(TYPE_INT));
    *ends = (Ends){start.value, bound.value};
    return !start.provisos.count && !bound.provisos.count && holds_id(cx, start.value);
}

// Whether it is one term and a constant, which the loop's head can name and all work-items share.
static bool is_common(Context *cx, Polynomial polynomial, const Node *loop) {
    return polynomial.count <= 1 && !holds_id(cx, polynomial) && polynomial_is_stable(polynomial) &&
           polynomial_is_visible(cx, polynomial, loop);
}

// Gives the loop a new counter, from which each trip computes the old as `base + counter`.
static void recount(PassRun *run, const CountedLoop *counted, Node *base, Node *start,
                    Operator comparison, Node *bound) {
    Context *cx = run->cx;
    Node *loop = counted->loop;
    Name *name = scopes_next_name(run, counted->counter.variable);
    Node *counter = build_name(cx, name, type_basic(TYPE_INT));
    scopes_begin_trips_with(cx, loop, trips_declare_counter(cx, counted, base, counter));
    edit_replace(cx, loop_init(loop), quote_statement(cx, "int $1 = $2;", counter, start));
    edit_replace(cx, loop_condition(loop), build_binary(cx, comparison, counter, bound));
    edit_replace(cx, loop_step(loop), quote_expression(cx, "$1++", counter));
    pass_refresh(run);
}

static bool count_from_zero(PassRun *run, const CountedLoop *counted, Ends ends) {
    Context *cx = run->cx;
    const Type *type = type_basic(TYPE_INT);
    const Polynomial trips =
        polynomial_add(cx, polynomial_subtract(cx, ends.bound, ends.start),
                       polynomial_constant(counted->comparison == OP_LESS_EQUAL));
    Node *bound = is_common(cx, trips, counted->loop) &&
                          range_fits(polynomial_range(cx, trips, NULL, NULL), type)
                      ? polynomial_build(cx, trips, type)
                      : NULL;
    if (bound)
        recount(run, counted, counted->counter.start, build_int(cx, 0), OP_LESS, bound);
    return bound != NULL;
}

// ---- Windows ----

// An id is not negative, so an int less an id cannot be too large, nor can its term where the
// constant only adds to that. Whether it may be too small is for its range to tell.
static Node *build_offset(Context *cx, Polynomial offset, const Node *loop) {
    const Polynomial term = polynomial_subtract(cx, offset, polynomial_constant(offset.constant));
    const Range range = polynomial_range(cx, term, NULL, NULL);
    const bool fits = offset.constant >= 0
                          ? range.least >= INT32_MIN
                          : range.least >= INT32_MIN - offset.constant && range.most <= INT32_MAX;
    return is_common(cx, offset, loop) && fits && (!term.count || term.terms[0].degree == 1)
               ? polynomial_build(cx, offset, type_basic(TYPE_INT))
               : NULL;
}

// The new counter is at most the old, so it overflows no sooner.
static bool count_from_id(PassRun *run, const CountedLoop *counted, Ends ends) {
    Context *cx = run->cx;
    for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++) {
        const Polynomial id = polynomial_atom(cx, atom_query(QUERY_GLOBAL_ID, dimension));
        Node *start = build_offset(cx, polynomial_subtract(cx, ends.start, id), counted->loop);
        Node *bound = build_offset(cx, polynomial_subtract(cx, ends.bound, id), counted->loop);
        if (start && bound) {
            recount(run, counted, query_build(cx, (Query){QUERY_GLOBAL_ID, dimension}), start,
                    counted->comparison, bound);
            return true;
        }
    }
    return false;
}

void nest_rebase_loops(PassRun *run) {
    const Nodes loops = node_collect_backward(run->cx, run->function, NODE_FOR);
    FOR_EACH (loop, &loops) {
        CountedLoop counted;
        Ends ends;
        if (counts_ints(run->cx, *loop, &counted) && read_ends(run->cx, &counted, &ends) &&
            !count_from_zero(run, &counted, ends))
            count_from_id(run, &counted, ends);
    }
}

// ---- Windows that are cut off ----

// If `*end` is the extremum of an int that moves with an id and one that does not, it becomes the
// former, and the latter is returned.
static Node *take_limit(Context *cx, Node **end, const char *extremum, const Node *loop) {
    const Symbol *variable = expression_symbol(*end);
    const Node *value = symbol_is_private(variable) ? effects_sole_value(variable) : NULL;
    const Node *call = node_strip(value ? value : *end);
    if (!call_is(call, extremum) || !expression_has_type(*end, TYPE_INT) ||
        !expression_has_type(call->children[1], TYPE_INT) ||
        !expression_has_type(call->children[2], TYPE_INT) ||
        (value && !effects_same_at(cx, call, loop)) || !effects_is_invariant(call, loop))
        return NULL;
    const bool moves_first = holds_id(cx, polynomial_of(cx, call->children[1], POLYNOMIAL_INDEX));
    *end = call->children[moves_first ? 1 : 2];
    return call->children[moves_first ? 2 : 1];
}

// Then a window with few trips has small offsets, and its counter cannot overflow.
static bool is_centred(Context *cx, Ends ends) {
    const Polynomial sum = polynomial_add(cx, ends.start, ends.bound);
    return sum.is_valid && sum.count == 1 && holds_id(cx, sum) &&
           llabs(sum.constant) <= LARGEST_SKEW;
}

static bool uncut_window(PassRun *run, Node *loop) {
    Context *cx = run->cx;
    CountedLoop counted;
    Ends ends;
    if (!counts_ints(cx, loop, &counted))
        return false;
    Node *least = take_limit(cx, &counted.counter.start, "max", loop);
    Node *most = take_limit(cx, &counted.bound, "min", loop);
    if ((!least && !most) || !read_ends(cx, &counted, &ends) || !is_centred(cx, ends))
        return false;
    Node *counter = build_reference(cx, counted.counter.variable);
    Node *above = least ? build_binary(cx, OP_GREATER_EQUAL, counter, least) : NULL;
    Node *below = most ? build_binary(cx, counted.comparison, counter, most) : NULL;
    const EditMark mark = edit_mark(cx);
    edit_replace(cx, counted.body,
                 quote_statement(cx, "{ if ($1) $2 }", compose_join(cx, OP_AND, above, below),
                                 counted.body));
    if (count_from_id(run, &counted, ends))
        return true;
    edit_undo(cx, mark);
    pass_refresh(run);
    return false;
}

// Outer loops come first, since each rewrite copies the loops within.
Nodes nest_uncut_windows(PassRun *run) {
    Nodes loops = {0};
    FOR_EACH_NODE (node, run->function)
        if (node->kind == NODE_FOR && uncut_window(run, node))
            VECTOR_PUSH(run->cx, &loops, node);
    return loops;
}
