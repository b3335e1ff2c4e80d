// Addresses lie on a circle, on which two stretches are apart if each ends before the other starts.
// The distance between their starts may wrap just as addresses do, so only lengths and premises
// must be exact. Where their atoms' types do not see to that, the test first limits the atoms.
#include "passes/analysis/dependence/condition.h"

#include <math.h>
#include <stdlib.h>

#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"

// A polynomial's terms are few enough to add up within a long if each has this many bits.
enum { TERM_BITS = 56, FEWEST_ATOM_BITS = 12 };

// What all the factors have in common; 1 for a constant.
static int64_t common_factor(Polynomial polynomial) {
    int64_t divisor = 0;
    for (size_t i = 0; i < polynomial.count; i++)
        for (int64_t next = llabs(polynomial.terms[i].factor); next != 0;) {
            const int64_t remainder = divisor % next;
            divisor = next;
            next = remainder;
        }
    return divisor ? divisor : 1;
}

// The quotient by its common factor, rounded down.
static Polynomial reduce(Context *cx, Polynomial polynomial) {
    const int64_t divisor = common_factor(polynomial);
    polynomial.constant -= (polynomial.constant % divisor + divisor) % divisor;
    return polynomial_divide(cx, polynomial, divisor);
}

// ---- Gathering ----

Condition condition_copy(Context *cx, const Condition *condition) {
    Condition copy = {.premises = facts_copy(cx, &condition->premises)};
    FOR_EACH (separation, &condition->separations)
        VECTOR_PUSH(cx, &copy.separations, *separation);
    return copy;
}

// Of two that differ by a constant, the stricter stays.
static void add_premise(Context *cx, Facts *premises, Polynomial premise) {
    int64_t slack;
    FOR_EACH (known, premises) {
        if (polynomial_difference(premise, *known, &slack)) {
            *known = slack < 0 ? premise : *known;
            return;
        }
    }
    facts_add(cx, premises, premise);
}

void condition_assume(Context *cx, Condition *condition, const Facts *premises) {
    FOR_EACH (premise, premises)
        add_premise(cx, &condition->premises, reduce(cx, *premise));
}

static bool stretch_over(Footprint *footprint, Footprint added) {
    int64_t later_start, later_end;
    if (!atom_equal(&footprint->base, &added.base) ||
        !polynomial_difference(added.start, footprint->start, &later_start) ||
        !polynomial_difference(added.end, footprint->end, &later_end))
        return false;
    footprint->start = later_start < 0 ? added.start : footprint->start;
    footprint->end = later_end > 0 ? added.end : footprint->end;
    return true;
}

static bool absorb(Separation *separation, Footprint one, Footprint other) {
    Separation stretched = *separation;
    if (!stretch_over(&stretched.one, one) || !stretch_over(&stretched.other, other))
        return false;
    *separation = stretched;
    return true;
}

void condition_separate(Context *cx, Condition *condition, Footprint one, Footprint other) {
    FOR_EACH (separation, &condition->separations)
        if (absorb(separation, one, other) || absorb(separation, other, one))
            return;
    VECTOR_PUSH(cx, &condition->separations, (Separation){one, other});
}

// ---- Exact arithmetic ----

typedef struct Writer {
    Context *cx;
    Nodes tests;
    bool has_failed;
} Writer;

static void add_test(Writer *writer, Node *test) {
    FOR_EACH (known, &writer->tests)
        if (node_equal(*known, test))
            return;
    VECTOR_PUSH(writer->cx, &writer->tests, test);
}

// The dimensions in which it has the global offset and size only as their sum, the end of the ids.
// The size comes to stand for that sum.
static Dimensions gather_ends(Context *cx, Polynomial *polynomial) {
    Dimensions dimensions = 0;
    for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++) {
        const Atom offset = atom_query(QUERY_GLOBAL_OFFSET, dimension);
        const Atom size = atom_query(QUERY_GLOBAL_SIZE, dimension);
        const Polynomial without =
            polynomial_substitute(cx, *polynomial, offset, polynomial_constant(0));
        const Polynomial end =
            polynomial_add(cx, polynomial_atom(cx, offset), polynomial_atom(cx, size));
        if (without.count < polynomial->count &&
            polynomial_equal(polynomial_substitute(cx, without, size, end), *polynomial)) {
            *polynomial = without;
            dimensions |= 1U << dimension;
        }
    }
    return dimensions;
}

static Node *write_polynomial(Writer *writer, Polynomial polynomial, const Type *type) {
    Context *cx = writer->cx;
    const Dimensions ends = gather_ends(cx, &polynomial);
    const Atoms atoms = polynomial_atoms(cx, polynomial);
    FOR_EACH (atom, &atoms) {
        if (atom->query.kind != QUERY_GLOBAL_SIZE || !(ends & 1U << atom->query.dimension))
            continue;
        Node *offset = query_build(cx, (Query){QUERY_GLOBAL_OFFSET, atom->query.dimension});
        const Atom end = atom_of(build_binary(cx, OP_ADD, offset, query_build(cx, atom->query)));
        polynomial = polynomial_substitute(cx, polynomial, *atom, polynomial_atom(cx, end));
    }
    Node *node = polynomial.count ? polynomial_build(cx, polynomial, type) : NULL;
    writer->has_failed |= !polynomial.is_valid || (polynomial.count && !node);
    return node ? node : build_int(cx, polynomial.constant);
}

static Range range_of_atom(Context *cx, const Atom *atom) {
    return polynomial_range(cx, polynomial_atom(cx, *atom), NULL, NULL);
}

static double magnitude_of_atom(Context *cx, const Atom *atom) {
    const Range range = range_of_atom(cx, atom);
    const bool is_ulong = range.least == 0 && range.most == INT64_MAX;
    return is_ulong ? 0x1p64 : fmax(-(double)range.least, (double)range.most);
}

static double magnitude_of_term(Context *cx, const Term *term) {
    double magnitude = fabs((double)term->factor);
    for (int i = 0; i < term->degree; i++)
        magnitude *= magnitude_of_atom(cx, term->atoms[i]);
    return magnitude;
}

static double magnitude_of(Context *cx, Polynomial polynomial) {
    double magnitude = fabs((double)polynomial.constant);
    for (size_t i = 0; i < polynomial.count; i++)
        magnitude += magnitude_of_term(cx, &polynomial.terms[i]);
    return magnitude;
}

static void limit_atoms(Writer *writer, const Term *term) {
    Context *cx = writer->cx;
    const int bits = (TERM_BITS - 1 - ilogb(fabs((double)term->factor))) / term->degree;
    writer->has_failed |= bits < FEWEST_ATOM_BITS;
    for (int i = 0; i < term->degree && !writer->has_failed; i++)
        if (magnitude_of_atom(cx, term->atoms[i]) > ldexp(1, bits))
            add_test(writer,
                     build_binary(cx, OP_LESS,
                                  write_polynomial(writer, polynomial_atom(cx, *term->atoms[i]),
                                                   type_basic(TYPE_ULONG)),
                                  build_int(cx, INT64_C(1) << bits)));
}

// Sees to it that the polynomial stays below `limit`, which is 2^63 or more, in magnitude.
static void keep_below(Writer *writer, Polynomial polynomial, double limit) {
    const double rounding = 1 + 0x1p-40;
    if (magnitude_of(writer->cx, polynomial) * rounding < limit)
        return;
    for (size_t i = 0; i < polynomial.count; i++)
        if (magnitude_of_term(writer->cx, &polynomial.terms[i]) > ldexp(1, TERM_BITS))
            limit_atoms(writer, &polynomial.terms[i]);
}

// ---- Writing ----

// The narrowest type that holds both sides.
static const Type *type_for(Writer *writer, const Polynomial sides[2]) {
    Context *cx = writer->cx;
    const Range first = polynomial_range(cx, sides[0], NULL, NULL);
    const Range second = polynomial_range(cx, sides[1], NULL, NULL);
    for (TypeKind kind = TYPE_INT; kind <= TYPE_UINT; kind++)
        if (range_fits(first, type_basic(kind)) && range_fits(second, type_basic(kind)))
            return type_basic(kind);
    bool is_signed = false;
    for (int side = 0; side < 2; side++) {
        const Atoms atoms = polynomial_atoms(cx, sides[side]);
        FOR_EACH (atom, &atoms)
            is_signed |= range_of_atom(cx, atom).least < 0;
    }
    for (int side = 0; side < 2; side++)
        keep_below(writer, sides[side], is_signed ? 0x1p63 : 0x1p64);
    return type_basic(is_signed ? TYPE_LONG : TYPE_ULONG);
}

// `claim >= 0`, with nothing negative on either side: `pitch >= width`.
static Node *write_claim(Writer *writer, Polynomial claim) {
    Context *cx = writer->cx;
    claim = reduce(cx, claim);
    writer->has_failed |= !claim.is_valid;
    const bool is_strict = claim.constant == -1;
    const int64_t constant = is_strict ? 0 : claim.constant;
    Polynomial sides[2] = {polynomial_constant(constant > 0 ? constant : 0),
                           polynomial_constant(constant < 0 ? -constant : 0)};
    for (size_t i = 0; i < claim.count; i++) {
        const Polynomial term = {.is_valid = true, .count = 1, .terms = &claim.terms[i]};
        if (claim.terms[i].factor > 0)
            sides[0] = polynomial_add(cx, sides[0], term);
        else
            sides[1] = polynomial_subtract(cx, sides[1], term);
    }
    const Type *type = type_for(writer, sides);
    Node *greater = write_polynomial(writer, sides[0], type);
    Node *lesser = write_polynomial(writer, sides[1], type);
    return sides[0].count
               ? build_binary(cx, is_strict ? OP_GREATER : OP_GREATER_EQUAL, greater, lesser)
               : build_binary(cx, is_strict ? OP_LESS : OP_LESS_EQUAL, lesser, greater);
}

static Node *write_base(Context *cx, Atom base) {
    Node *node =
        base.kind == ATOM_BASE ? build_reference(cx, base.symbol) : node_clone(cx, base.node);
    return quote_expression(cx, expression_is_address(node) ? "(size_t)$1" : "(size_t)&$1", node);
}

// That `later` starts no sooner than `earlier` ends, going round from the start of `earlier`.
static Node *write_gap(Writer *writer, Footprint earlier, Footprint later) {
    Context *cx = writer->cx;
    Node *gap =
        build_binary(cx, OP_SUBTRACT, write_base(cx, later.base), write_base(cx, earlier.base));
    const Polynomial shift = polynomial_subtract(cx, later.start, earlier.start);
    const bool is_back = (shift.count ? shift.terms[0].factor : shift.constant) < 0;
    if (!polynomial_equal(shift, polynomial_constant(0)))
        gap = build_binary(
            cx, is_back ? OP_SUBTRACT : OP_ADD, gap,
            write_polynomial(writer, polynomial_scale(cx, shift, is_back ? -1 : 1), type_size_t()));
    writer->has_failed |= llabs(shift.constant) > INT32_MAX;

    const Polynomial shortfall = polynomial_subtract(cx, earlier.start, earlier.end);
    const Polynomial length = polynomial_scale(cx, reduce(cx, shortfall), -1);
    if (common_factor(shortfall) > 1)
        gap = build_binary(cx, OP_DIVIDE, gap, build_int(cx, common_factor(shortfall)));
    // A length that is not positive belongs to an access that is never made.
    keep_below(writer, length, 0x1p64);
    const Type *type =
        magnitude_of(cx, length) <= UINT32_MAX ? type_size_t() : type_basic(TYPE_ULONG);
    return build_binary(cx, OP_GREATER_EQUAL, gap, write_polynomial(writer, length, type));
}

static void write_separation(Writer *writer, Footprint one, Footprint other) {
    Context *cx = writer->cx;
    if (!atom_equal(&one.base, &other.base)) {
        add_test(writer, write_gap(writer, one, other));
        add_test(writer, write_gap(writer, other, one));
        return;
    }
    const Polynomial gaps[2] = {polynomial_subtract(cx, other.start, one.end),
                                polynomial_subtract(cx, one.start, other.end)};
    Node *either = NULL;
    for (int i = 0; i < 2; i++) {
        if (polynomial_range(cx, gaps[i], NULL, NULL).most < 0)
            continue;
        Node *test = write_claim(writer, gaps[i]);
        either = either ? build_binary(cx, OP_OR, either, test) : test;
    }
    writer->has_failed |= !either;
    if (either)
        add_test(writer, either);
}

bool condition_build(Context *cx, const Condition *condition, Node **test) {
    Writer writer = {.cx = cx};
    FOR_EACH (premise, &condition->premises)
        add_test(&writer, write_claim(&writer, *premise));
    FOR_EACH (separation, &condition->separations)
        write_separation(&writer, separation->one, separation->other);
    *test = NULL;
    FOR_EACH (part, &writer.tests)
        *test = *test ? build_binary(cx, OP_AND, *test, *part) : *part;
    return !writer.has_failed;
}
