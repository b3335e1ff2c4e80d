// Interval arithmetic over the terms of a polynomial. Term by term it would lose what ties the
// queries together, so the sums that amount to an id are taken out first.
#include "passes/analysis/polynomial.h"

static const Range ID = {0, INT32_MAX};

static Polynomial query_value(Context *cx, QueryKind kind, int dimension) {
    return polynomial_atom(cx, atom_query(kind, dimension));
}

// The factor of the term of `whole` that has the atoms of `part`'s first term.
static int64_t factor_of(Polynomial whole, Polynomial part) {
    for (size_t i = 0; i < whole.count; i++) {
        Term term = whole.terms[i];
        term.factor = part.terms->factor;
        if (polynomial_equal((Polynomial){true, .count = 1, .terms = &term},
                             (Polynomial){true, .count = 1, .terms = part.terms}))
            return whole.terms[i].factor;
    }
    return 0;
}

// Moves a multiple of `id` from the polynomial to `range`, if the polynomial has all its terms.
static Polynomial take_id(Context *cx, Polynomial polynomial, Polynomial id, Range *range) {
    const int64_t factor = factor_of(polynomial, id);
    const Polynomial rest = polynomial_subtract(cx, polynomial, polynomial_scale(cx, id, factor));
    if (!rest.is_valid || rest.count + id.count != polynomial.count)
        return polynomial;
    *range = range_add(*range, range_multiply(ID, (Range){factor, factor}));
    return rest;
}

static bool has_query(Polynomial polynomial, QueryKind kind, int dimension) {
    const Atom query = atom_query(kind, dimension);
    for (size_t i = 0; i < polynomial.count; i++)
        for (int j = 0; j < polynomial.terms[i].degree; j++)
            if (atom_equal(polynomial.terms[i].atoms[j], &query))
                return true;
    return false;
}

static Polynomial take_ids(Context *cx, Polynomial polynomial, int dimension, Range *range) {
    if (has_query(polynomial, QUERY_GLOBAL_OFFSET, dimension)) {
        const Polynomial position =
            polynomial_subtract(cx, query_value(cx, QUERY_GLOBAL_ID, dimension),
                                query_value(cx, QUERY_GLOBAL_OFFSET, dimension));
        polynomial = take_id(cx, polynomial, position, range);
    }
    if (!has_query(polynomial, QUERY_LOCAL_SIZE, dimension))
        return polynomial;
    const Polynomial start = polynomial_multiply(cx, query_value(cx, QUERY_GROUP_ID, dimension),
                                                 query_value(cx, QUERY_LOCAL_SIZE, dimension));
    const Polynomial rebuilt =
        polynomial_add(cx, start, query_value(cx, QUERY_LOCAL_ID, dimension));
    return take_id(cx, take_id(cx, polynomial, rebuilt, range), start, range);
}

static Range range_of_atom(Context *cx, const Atom *atom, Ranges *ranges, const Node *place) {
    if (atom->kind == ATOM_QUERY)
        return range_of_query(ranges, atom->query);
    if (!atom->node || atom->kind == ATOM_BASE)
        return range_of_type(atom->kind == ATOM_BASE ? type_basic(TYPE_LONG) : atom->symbol->type);
    return ranges ? range_at(ranges, atom->node, place ? place : cx->unit)
                  : range_of_type(atom->node->type);
}

Range polynomial_range(Context *cx, Polynomial polynomial, Ranges *ranges, const Node *place) {
    if (!polynomial.is_valid)
        return (Range){INT64_MIN, INT64_MAX};
    Range range = {polynomial.constant, polynomial.constant};
    for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++)
        polynomial = take_ids(cx, polynomial, dimension, &range);
    for (size_t i = 0; i < polynomial.count; i++) {
        const Term *term = &polynomial.terms[i];
        Range product = {term->factor, term->factor};
        for (int j = 0; j < term->degree; j++)
            product = range_multiply(product, range_of_atom(cx, term->atoms[j], ranges, place));
        range = range_add(range, product);
    }
    return range;
}
