// A polynomial that is linear in each atom of the extents is least at one of their corners.
#include "passes/rewrite/bounds.h"

#include "frontend/tree/build.h"
#include "passes/rewrite/compose.h"

enum { MAX_CORNERS = 8 };

static Range range_in(const Bounds *bounds, Polynomial value) {
    return polynomial_range(bounds->cx, value, bounds->ranges, bounds->place);
}

Polynomial bounds_slack(Context *cx, Polynomial low, Polynomial high, int64_t gap) {
    return polynomial_subtract(cx, polynomial_subtract(cx, high, low), polynomial_constant(gap));
}

// ---- Corners ----

static bool add_ends(Context *cx, Polynomial value, const AtomRange *extent, Polynomials *ends) {
    Polynomial coefficient;
    if (!polynomial_split(cx, value, extent->atom, &coefficient, NULL))
        return false;
    const Range slope = polynomial_range(cx, coefficient, NULL, NULL);
    if (slope.least == 0 && slope.most == 0)
        VECTOR_PUSH(cx, ends, value);
    if (slope.most > 0)
        VECTOR_PUSH(cx, ends, polynomial_substitute(cx, value, extent->atom, extent->least));
    if (slope.least < 0)
        VECTOR_PUSH(cx, ends, polynomial_substitute(cx, value, extent->atom, extent->most));
    return ends->count <= MAX_CORNERS;
}

Polynomials bounds_least(Context *cx, Polynomial value, const AtomRanges *extents) {
    Polynomials corners = {0};
    VECTOR_PUSH(cx, &corners, value);
    for (size_t i = 0; extents && i < extents->count; i++) {
        Polynomials ends = {0};
        FOR_EACH (corner, &corners)
            if (!add_ends(cx, *corner, &extents->items[i], &ends))
                return (Polynomials){0};
        corners = ends;
    }
    return corners;
}

// ---- Writing ----

static Polynomial term_alone(const Term *term) {
    return (Polynomial){true, .count = 1, .terms = term};
}

// Covers every atom, term and partial sum, in whichever order they are computed.
static Range range_of_parts(const Bounds *bounds, Polynomial value) {
    const int64_t constant = value.constant;
    Range sums = {constant < 0 ? constant : 0, constant > 0 ? constant : 0}, terms = {0, 0};
    for (size_t i = 0; i < value.count; i++) {
        const Range own = range_in(bounds, term_alone(&value.terms[i]));
        sums = range_add(sums, (Range){own.least < 0 ? own.least : 0, own.most > 0 ? own.most : 0});
        // A negative term is computed without its sign first.
        if (value.terms[i].factor < 0)
            terms = range_join(terms, range_multiply(own, (Range){-1, -1}));
    }
    return range_join(sums, terms);
}

Node *bounds_build_value(const Bounds *bounds, Polynomial value) {
    if (!value.is_valid)
        return NULL;
    const Range parts = range_of_parts(bounds, value);
    const Type *narrow = type_basic(TYPE_INT), *wide = type_basic(TYPE_LONG);
    if (!range_fits(parts, wide))
        return NULL;
    return value.count == 0
               ? build_int(bounds->cx, value.constant)
               : polynomial_build(bounds->cx, value, range_fits(parts, narrow) ? narrow : wide);
}

// The terms of one sign, without it.
static Polynomial side_of(Context *cx, Polynomial slack, int sign) {
    Polynomial side = polynomial_constant(0);
    for (size_t i = 0; i < slack.count; i++)
        if ((slack.terms[i].factor > 0) == (sign > 0))
            side = polynomial_add(cx, side, term_alone(&slack.terms[i]));
    return polynomial_scale(cx, side, sign);
}

static bool is_widened(const Node *side) {
    return side->kind == NODE_CAST && side->type->kind == TYPE_LONG &&
           side->children[CAST_OPERAND]->type->kind == TYPE_UINT;
}

static Node *compare(const Bounds *bounds, Operator op, Polynomial left, Polynomial right) {
    Node *first = bounds_build_value(bounds, left), *second = bounds_build_value(bounds, right);
    if (!first || !second)
        return NULL;
    // One long is enough to make the comparison in long.
    if (first->type->kind == TYPE_LONG && is_widened(second))
        second = second->children[CAST_OPERAND];
    else if (second->type->kind == TYPE_LONG && is_widened(first))
        first = first->children[CAST_OPERAND];
    return build_binary(bounds->cx, op, first, second);
}

// `x <= 62`, `x >= 2`, `x + 2 < width` or `x >= r`.
static Node *build_comparison(const Bounds *bounds, Polynomial slack) {
    Context *cx = bounds->cx;
    const Polynomial high = side_of(cx, slack, 1), low = side_of(cx, slack, -1);
    const int64_t constant = slack.constant;
    if (high.count == 0)
        return compare(bounds, OP_LESS_EQUAL, low, polynomial_constant(constant));
    if (low.count == 0)
        return compare(bounds, OP_GREATER_EQUAL, high, polynomial_constant(-constant));
    if (constant < 0)
        return compare(bounds, OP_LESS, polynomial_add(cx, low, polynomial_constant(-constant - 1)),
                       high);
    return compare(bounds, OP_GREATER_EQUAL,
                   polynomial_add(cx, high, polynomial_constant(constant)), low);
}

Node *bounds_build(const Bounds *bounds) {
    Node *all = NULL;
    FOR_EACH (bound, &bounds->all)
        all = compose_join(bounds->cx, OP_AND, all, bound->test);
    return all;
}

// ---- Collecting ----

// Of two bounds that differ by a constant, the stricter takes the earlier place. It is written anew
// there, since the bounds between them may be what kept it from overflowing.
static void add_bound(Bounds *bounds, Bound added) {
    Context *cx = bounds->cx;
    FOR_EACH (earlier, &bounds->all) {
        const Polynomial excess = polynomial_subtract(cx, added.slack, earlier->slack);
        if (node_equal(earlier->test, added.test) || range_in(bounds, excess).least >= 0)
            return;
        Node *stricter =
            excess.is_valid && excess.count == 0 ? build_comparison(bounds, added.slack) : NULL;
        if (stricter) {
            *earlier = (Bound){added.slack, stricter};
            return;
        }
    }
    VECTOR_PUSH(cx, &bounds->all, added);
}

Bounds bounds_copy(const Bounds *bounds) {
    Bounds copy = {bounds->cx, bounds->ranges, .place = bounds->place};
    FOR_EACH (bound, &bounds->all)
        VECTOR_PUSH(bounds->cx, &copy.all, *bound);
    return copy;
}

bool bounds_require(Bounds *bounds, Polynomial slack, const AtomRanges *extents) {
    const Polynomials corners = bounds_least(bounds->cx, slack, extents);
    FOR_EACH (corner, &corners) {
        const Range range = range_in(bounds, *corner);
        if (range.least >= 0)
            continue;
        Node *test = corner->is_valid && range.most >= 0 ? build_comparison(bounds, *corner) : NULL;
        if (!test)
            return false;
        add_bound(bounds, (Bound){*corner, test});
    }
    return corners.count > 0;
}

bool bounds_require_within(Bounds *bounds, Polynomial value, Range range,
                           const AtomRanges *extents) {
    Context *cx = bounds->cx;
    // Whatever can be written at all fits a long.
    return (range.least == INT64_MIN ||
            bounds_require(bounds, bounds_slack(cx, polynomial_constant(range.least), value, 0),
                           extents)) &&
           (range.most == INT64_MAX
                ? bounds_build_value(bounds, value) != NULL
                : bounds_require(bounds,
                                 bounds_slack(cx, value, polynomial_constant(range.most), 0),
                                 extents));
}

bool bounds_imply(const Bounds *bounds, Polynomial value, Range range, const AtomRanges *extents) {
    Bounds stricter = bounds_copy(bounds);
    bool is_same = bounds_require_within(&stricter, value, range, extents) &&
                   stricter.all.count == bounds->all.count;
    for (size_t i = 0; is_same && i < bounds->all.count; i++)
        is_same = stricter.all.items[i].test == bounds->all.items[i].test;
    return is_same;
}

// Not valid unless the test compares signed integers that do not wrap.
static Polynomial slack_of(Context *cx, const Node *test) {
    const bool is_below = node_is_binary(test, OP_LESS) || node_is_binary(test, OP_LESS_EQUAL);
    const bool is_above =
        node_is_binary(test, OP_GREATER) || node_is_binary(test, OP_GREATER_EQUAL);
    if (!(is_below || is_above) || !type_is_signed(test->children[LEFT]->type) ||
        !type_is_signed(test->children[RIGHT]->type))
        return (Polynomial){0};
    const Polynomial slack =
        bounds_slack(cx, polynomial_of(cx, test->children[is_below ? LEFT : RIGHT], 0),
                     polynomial_of(cx, test->children[is_below ? RIGHT : LEFT], 0),
                     test->op == OP_LESS || test->op == OP_GREATER);
    return slack.may_wrap ? (Polynomial){0} : slack;
}

void bounds_require_test(Bounds *bounds, Node *test) {
    const Node *node = node_strip(test);
    if (node_is_binary(node, OP_AND)) {
        bounds_require_test(bounds, node->children[LEFT]);
        bounds_require_test(bounds, node->children[RIGHT]);
        return;
    }
    add_bound(bounds, (Bound){slack_of(bounds->cx, node), test});
}
