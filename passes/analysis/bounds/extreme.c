// Atoms are eliminated from the innermost outward. Each step adds a multiple of one fact, which can
// only raise the value, chosen so that the atom cancels.
#include "passes/analysis/bounds/extreme.h"

#include <stdlib.h>

enum { MAX_STEPS = 48, PLAUSIBLE_BOUND = 32 };

static const Polynomial INVALID = {0};

typedef struct Search {
    Extremes *extremes;
    const Facts *facts;
    Atoms eliminated;
    int steps;
} Search;

static bool mentions(Polynomial polynomial, const Atom *atom) {
    for (size_t i = 0; i < polynomial.count; i++)
        for (int j = 0; j < polynomial.terms[i].degree; j++)
            if (atom_equal(polynomial.terms[i].atoms[j], atom))
                return true;
    return false;
}

static bool can_name_all(const Extremes *extremes, Polynomial polynomial) {
    const Atoms atoms = polynomial_atoms(extremes->cx, polynomial);
    FOR_EACH (atom, &atoms)
        if (!extremes->can_name(extremes->data, atom))
            return false;
    return polynomial.is_valid;
}

// The one that the facts come to last; NULL if all can be named.
static const Atom *innermost_atom(const Search *search, Polynomial value) {
    const Extremes *extremes = search->extremes;
    const Atoms atoms = polynomial_atoms(extremes->cx, value);
    const Atom *innermost = NULL;
    size_t latest = 0;
    FOR_EACH (atom, &atoms) {
        size_t first = 0;
        while (first < search->facts->count && !mentions(search->facts->items[first], atom))
            first++;
        if (first >= latest && !extremes->can_name(extremes->data, atom)) {
            innermost = atom;
            latest = first;
        }
    }
    return innermost;
}

// 1 if the slope is >= 0 and -1 if it is <= 0, by proof or else by a premise; otherwise 0.
static int64_t sign_of(Search *search, Polynomial slope) {
    Context *cx = search->extremes->cx;
    const Range range = polynomial_range(cx, slope, NULL, NULL);
    if (range.least >= 0 || range.most <= 0)
        return range.least < 0 ? -1 : 1;
    const int64_t likely = slope.terms[0].factor < 0 ? -1 : 1;
    if (facts_imply(cx, search->facts, polynomial_scale(cx, slope, likely)))
        return likely;
    if (facts_imply(cx, search->facts, polynomial_scale(cx, slope, -likely)))
        return -likely;
    if (!can_name_all(search->extremes, slope))
        return 0;
    facts_add(cx, &search->extremes->premises, polynomial_scale(cx, slope, likely));
    return likely;
}

// The multiple of the fact that takes `slope * atom` out of a sum; not valid if there is none, or
// if whether it is all that is left to eliminate is not as wanted.
static Polynomial cancelling(const Search *search, Polynomial fact, Atom atom, Polynomial slope,
                             int64_t sign, bool wants_final) {
    Context *cx = search->extremes->cx;
    Polynomial own_slope, rest;
    int64_t factor;
    if (!mentions(fact, &atom) || llabs(fact.constant) >= FACT_LOOSE ||
        !polynomial_split(cx, fact, atom, &own_slope, &rest) ||
        !polynomial_is_constant(own_slope, &factor) || factor * sign >= 0 ||
        can_name_all(search->extremes, rest) != wants_final)
        return INVALID;
    FOR_EACH (gone, &search->eliminated)
        if (mentions(rest, gone))
            return INVALID;
    const Polynomial times =
        polynomial_divide(cx, polynomial_scale(cx, slope, sign), llabs(factor));
    return polynomial_multiply(cx, times, fact);
}

static Polynomial raise_to_bound(Search *search, Polynomial value) {
    Context *cx = search->extremes->cx;
    const Atom *atom = value.is_valid ? innermost_atom(search, value) : NULL;
    Polynomial slope;
    if (!atom)
        return value;
    if (search->steps++ >= MAX_STEPS || !polynomial_split(cx, value, *atom, &slope, NULL))
        return INVALID;
    const int64_t sign = sign_of(search, slope);
    VECTOR_PUSH(cx, &search->eliminated, *atom);
    const size_t count = search->facts->count, premises = search->extremes->premises.count;
    // Bounds that can be named come first, and of those the innermost, which is the tightest.
    for (size_t i = 2 * count; sign != 0 && i-- > 0;) {
        const Polynomial rise =
            cancelling(search, search->facts->items[i % count], *atom, slope, sign, i >= count);
        const Polynomial bound =
            rise.is_valid ? raise_to_bound(search, polynomial_add(cx, value, rise)) : INVALID;
        if (bound.is_valid)
            return bound;
        search->extremes->premises.count = premises;
    }
    search->eliminated.count--;
    return INVALID;
}

Polynomial extreme_greatest(Extremes *extremes, const Facts *facts, Polynomial value) {
    return raise_to_bound(&(Search){.extremes = extremes, .facts = facts}, value);
}

Polynomial extreme_least(Extremes *extremes, const Facts *facts, Polynomial value) {
    Context *cx = extremes->cx;
    return polynomial_scale(cx, extreme_greatest(extremes, facts, polynomial_scale(cx, value, -1)),
                            -1);
}

bool extreme_is_plausible(Context *cx, const Facts *facts, Polynomial claim) {
    bool has_room = claim.constant >= PLAUSIBLE_BOUND || (claim.count == 0 && claim.constant >= 0);
    for (size_t i = 0; i < claim.count && !has_room; i++) {
        const Polynomial term = {.is_valid = true, .count = 1, .terms = &claim.terms[i]};
        has_room = !facts_imply(cx, facts, polynomial_scale(cx, term, -1));
    }
    return claim.is_valid && has_room &&
           !facts_imply(cx, facts, polynomial_subtract(cx, polynomial_constant(-1), claim));
}

bool extreme_assume(Extremes *extremes, const Facts *facts, Polynomial claim) {
    Context *cx = extremes->cx;
    if (facts_imply(cx, facts, claim))
        return true;
    const Polynomial least = extreme_least(extremes, facts, claim);
    if (!extreme_is_plausible(cx, facts, least))
        return false;
    facts_add(cx, &extremes->premises, least);
    return true;
}
