// `i * cols + j` is not affine, so facts_exclude_zero() delinearizes: it writes the value as
// pitch * rows + rest. If the rest is smaller than the pitch, the value is zero only where both
// `rows` and `rest` are, and `rows` may be split again for a further dimension.
#include "passes/analysis/dependence/facts.h"

#include <stdlib.h>

#include "passes/analysis/dependence/solver.h"

enum { MAX_UNKNOWNS = 48, MAX_DIMENSIONS = 4, MAX_PITCHES_TRIED = 4, SHORTEST_ROW = 32 };

void facts_add(Context *cx, Facts *facts, Polynomial fact) {
    if (fact.is_valid && (fact.count > 0 || fact.constant < 0))
        VECTOR_PUSH(cx, facts, fact);
}

void facts_add_order(Context *cx, Facts *facts, Polynomial lesser, Polynomial greater) {
    facts_add(cx, facts, polynomial_subtract(cx, greater, lesser));
}

void facts_add_equality(Context *cx, Facts *facts, Polynomial left, Polynomial right) {
    facts_add_order(cx, facts, left, right);
    facts_add_order(cx, facts, right, left);
}

// A constant as large as the marks for no bound is not valid.
void facts_add_range(Context *cx, Facts *facts, Polynomial value, Range range) {
    facts_add_order(cx, facts, polynomial_constant(range.least), value);
    facts_add_order(cx, facts, value, polynomial_constant(range.most));
}

Facts facts_copy(Context *cx, const Facts *facts) {
    Facts copy = {0};
    FOR_EACH (fact, facts)
        VECTOR_PUSH(cx, &copy, *fact);
    return copy;
}

Polynomial facts_unknown(Context *cx) {
    Symbol *symbol = NEW(cx, Symbol);
    symbol->type = type_basic(TYPE_LONG); // whose range has no bounds
    return polynomial_atom(cx, (Atom){.kind = ATOM_VARIABLE, .symbol = symbol});
}

// ---- Linear proofs ----

typedef VECTOR(const Term *) Products;

static bool is_same_product(const Term *one, const Term *other) {
    if (one->degree == 1 || other->degree == 1)
        return one->degree == other->degree && atom_equal(one->atoms[0], other->atoms[0]);
    Term scaled = *one;
    scaled.factor = other->factor;
    return polynomial_equal((Polynomial){.is_valid = true, .count = 1, .terms = &scaled},
                            (Polynomial){.is_valid = true, .count = 1, .terms = other});
}

// `products->count` if it is not among them.
static size_t index_of_product(const Products *products, const Term *term) {
    size_t index = 0;
    while (index < products->count && !is_same_product(products->items[index], term))
        index++;
    return index;
}

typedef struct System {
    Facts rows;
    Products unknowns;
} System;

static void add_row(Context *cx, System *system, Polynomial fact) {
    facts_add(cx, &system->rows, fact);
    for (size_t i = 0; i < fact.count; i++)
        if (index_of_product(&system->unknowns, &fact.terms[i]) == system->unknowns.count)
            VECTOR_PUSH(cx, &system->unknowns, &fact.terms[i]);
}

static bool bears_on(const System *system, Polynomial fact) {
    for (size_t i = 0; i < fact.count; i++)
        if (index_of_product(&system->unknowns, &fact.terms[i]) < system->unknowns.count)
            return true;
    return fact.count == 0;
}

// Whether some further facts cannot hold. The solver is spared those that have no bearing on them.
static bool refute(Context *cx, const Facts *facts, const Polynomial *further, size_t count) {
    System system = {0};
    for (size_t i = 0; i < count; i++)
        add_row(cx, &system, further[i]);
    bool *is_taken = NEW_ARRAY(cx, bool, facts->count);
    for (size_t known = SIZE_MAX; known != system.rows.count;) {
        known = system.rows.count;
        for (size_t i = 0; i < facts->count; i++)
            if (!is_taken[i] && (is_taken[i] = bears_on(&system, facts->items[i])))
                add_row(cx, &system, facts->items[i]);
    }
    if (system.rows.count == 0 || system.unknowns.count > MAX_UNKNOWNS)
        return false;
    Inequalities matrix = {system.rows.count, system.unknowns.count + 1, NULL};
    int64_t *row = matrix.entries = NEW_ARRAY(cx, int64_t, matrix.rows * matrix.columns);
    FOR_EACH (fact, &system.rows) {
        row[0] = fact->constant;
        for (size_t i = 0; i < fact->count; i++)
            row[1 + index_of_product(&system.unknowns, &fact->terms[i])] = fact->terms[i].factor;
        row += matrix.columns;
    }
    return solver_refutes(cx, &matrix);
}

static Polynomial negated(Context *cx, Polynomial value) {
    return polynomial_scale(cx, value, -1);
}

// value > 0, as a fact.
static Polynomial positive(Context *cx, Polynomial value) {
    return polynomial_add(cx, value, polynomial_constant(-1));
}

static bool imply_linearly(Context *cx, const Facts *facts, Polynomial claim) {
    int64_t slack;
    if (polynomial_is_constant(claim, &slack))
        return slack >= 0;
    FOR_EACH (fact, facts)
        if (polynomial_difference(claim, *fact, &slack) && slack >= 0)
            return true;
    const Polynomial denial = positive(cx, negated(cx, claim));
    return claim.is_valid && refute(cx, facts, &denial, 1);
}

// A product of positive atoms is no less than any of them, and one of atoms >= 0 is >= 0.
static void add_product_bounds(Context *cx, Facts *facts, const Term *term) {
    Polynomial product = polynomial_constant(1);
    bool are_positive = true;
    for (int i = 0; i < term->degree; i++) {
        const Polynomial atom = polynomial_atom(cx, *term->atoms[i]);
        are_positive = are_positive && imply_linearly(cx, facts, positive(cx, atom));
        if (!are_positive && !imply_linearly(cx, facts, atom))
            return;
        product = polynomial_multiply(cx, product, atom);
    }
    facts_add(cx, facts, product);
    for (int i = 0; are_positive && i < term->degree; i++)
        facts_add_order(cx, facts, polynomial_atom(cx, *term->atoms[i]), product);
}

bool facts_imply(Context *cx, const Facts *facts, Polynomial claim) {
    if (imply_linearly(cx, facts, claim))
        return true;
    Facts more = facts_copy(cx, facts);
    for (size_t i = 0; i < claim.count; i++)
        if (claim.terms[i].degree > 1)
            add_product_bounds(cx, &more, &claim.terms[i]);
    return more.count > facts->count && imply_linearly(cx, &more, claim);
}

// ---- Delinearizing ----

typedef struct Split {
    Polynomial pitch, rows, rest;
} Split;

// A pitch is what multiplies an atom, as `cols + 1` does i in `i * (cols + 1) + j`. Its leading
// term is divided out of every term that holds it.
static bool split_at(Context *cx, Polynomial value, Atom atom, Split *split) {
    if (!polynomial_split(cx, value, atom, &split->pitch, NULL) || split->pitch.count == 0)
        return false;
    if (split->pitch.terms[0].factor < 0)
        split->pitch = negated(cx, split->pitch);
    const Term *leader = &split->pitch.terms[0];
    split->rows = value;
    for (int i = 0; i < leader->degree; i++)
        if (!polynomial_split(cx, split->rows, *leader->atoms[i], &split->rows, NULL))
            return false;
    split->rows = polynomial_divide(cx, split->rows, leader->factor);
    split->rest =
        polynomial_subtract(cx, value, polynomial_multiply(cx, split->pitch, split->rows));
    return split->rest.is_valid;
}

static int degree_of(Polynomial polynomial) {
    int degree = 0;
    for (size_t i = 0; i < polynomial.count; i++)
        degree = polynomial.terms[i].degree > degree ? polynomial.terms[i].degree : degree;
    return degree;
}

// The fewer terms a pitch has, the likelier it is one: `cols` rather than `i - k`.
static bool is_likelier(Polynomial pitch, Polynomial other) {
    return degree_of(pitch) != degree_of(other) ? degree_of(pitch) < degree_of(other)
                                                : pitch.count < other.count;
}

typedef VECTOR(Split) Splits;

// The likeliest first.
static Splits find_splits(Context *cx, Polynomial value) {
    Splits splits = {0};
    const Atoms atoms = polynomial_atoms(cx, value);
    FOR_EACH (atom, &atoms) {
        Split split;
        bool is_new = split_at(cx, value, *atom, &split);
        FOR_EACH (known, &splits)
            is_new = is_new && !polynomial_equal(known->pitch, split.pitch);
        if (!is_new)
            continue;
        VECTOR_PUSH(cx, &splits, split);
        size_t place = splits.count - 1;
        for (; place > 0 && is_likelier(split.pitch, splits.items[place - 1].pitch); place--)
            splits.items[place] = splits.items[place - 1];
        splits.items[place] = split;
    }
    return splits;
}

// The solver needs no help with a constant pitch, but an assumer can see to it that the rest stays
// within a row. The pitch is the least factor that is large enough for one.
static bool split_at_constant(Context *cx, Polynomial value, Split *split) {
    int64_t pitch = INT64_MAX;
    for (size_t i = 0; i < value.count; i++) {
        const int64_t factor = llabs(value.terms[i].factor);
        pitch = factor >= SHORTEST_ROW && factor < pitch ? factor : pitch;
    }
    if (pitch == INT64_MAX)
        return false;
    Polynomial whole_rows = polynomial_constant(value.constant / pitch * pitch);
    for (size_t i = 0; i < value.count; i++)
        if (value.terms[i].factor % pitch == 0)
            whole_rows = polynomial_add(
                cx, whole_rows,
                (Polynomial){.is_valid = true, .count = 1, .terms = &value.terms[i]});
    *split = (Split){polynomial_constant(pitch), polynomial_divide(cx, whole_rows, pitch),
                     polynomial_subtract(cx, value, whole_rows)};
    return split->rest.is_valid;
}

// With pitch >= 0, a zero where rows >= 1 takes rest <= -pitch, and one where rows <= -1 takes
// rest >= pitch.
static bool rows_stay_apart(Context *cx, const Facts *facts, Split split, const Assumer *assumer) {
    if (!facts_imply(cx, facts, split.pitch) &&
        !(assumer && assumer->assume(assumer->data, facts, positive(cx, split.pitch))))
        return false;
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        Facts apart = facts_copy(cx, facts);
        const Polynomial other_row = positive(cx, polynomial_scale(cx, split.rows, sign));
        facts_add(cx, &apart, other_row);
        const Polynomial room =
            positive(cx, polynomial_add(cx, split.pitch, polynomial_scale(cx, split.rest, sign)));
        if (!facts_imply(cx, &apart, room) && !refute(cx, facts, &other_row, 1) &&
            !(assumer && assumer->assume(assumer->data, facts, room)))
            return false;
    }
    return true;
}

static bool exclude_zero(Context *cx, const Facts *facts, Polynomial value, const Assumer *assumer,
                         int dimensions) {
    if (!value.is_valid)
        return false;
    if (refute(cx, facts, (Polynomial[]){value, negated(cx, value)}, 2))
        return true;
    if (dimensions == MAX_DIMENSIONS)
        return false;
    Splits splits = find_splits(cx, value);
    Split constant;
    if (splits.count == 0 && assumer && split_at_constant(cx, value, &constant))
        VECTOR_PUSH(cx, &splits, constant);
    // What an assumer has taken on stays, so it gets one try.
    const size_t tries = assumer ? 1 : MAX_PITCHES_TRIED;
    for (size_t i = 0; i < splits.count && i < tries; i++) {
        const Split split = splits.items[i];
        Facts one_row = facts_copy(cx, facts);
        facts_add_equality(cx, &one_row, split.rest, polynomial_constant(0));
        const Polynomial no_rest[] = {split.rest, negated(cx, split.rest)};
        if ((exclude_zero(cx, &one_row, split.rows, assumer, dimensions + 1) ||
             refute(cx, facts, no_rest, 2)) &&
            rows_stay_apart(cx, facts, split, assumer))
            return true;
    }
    return false;
}

bool facts_exclude_zero(Context *cx, const Facts *facts, Polynomial value, const Assumer *assumer) {
    return exclude_zero(cx, facts, value, assumer, 1);
}
