// The algebra of polynomials, and the way back to an expression. Terms are few, so they are matched
// by search; that keeps the author's order, which a canonical one would lose.
#include "passes/analysis/polynomial.h"

#include "frontend/sema/sema.h"
#include "frontend/tree/build.h"

enum { MAX_TERMS = 32 };

// Small enough that the sum of two factors, or the negation of one, cannot overflow.
static const int64_t MAX_FACTOR = INT64_C(1) << 61;
static const Polynomial INVALID = {0};

// A polynomial under construction.
typedef struct Sum {
    bool has_failed;
    int64_t constant;
    size_t count;
    Term terms[MAX_TERMS];
} Sum;

static bool is_in_bounds(int64_t factor) {
    return factor >= -MAX_FACTOR && factor <= MAX_FACTOR;
}

static int multiplicity(const Term *term, const Atom *atom) {
    int count = 0;
    for (int i = 0; i < term->degree; i++)
        count += atom_equal(term->atoms[i], atom);
    return count;
}

static bool have_same_atoms(const Term *left, const Term *right) {
    if (left->degree != right->degree)
        return false;
    for (int i = 0; i < left->degree; i++)
        if (multiplicity(left, left->atoms[i]) != multiplicity(right, left->atoms[i]))
            return false;
    return true;
}

// A term of degree 0 is a constant.
static void sum_add(Sum *sum, Term term) {
    if (term.factor == 0 || sum->has_failed)
        return;
    int64_t *total = &sum->constant;
    if (term.degree > 0) {
        size_t i = 0;
        while (i < sum->count && !have_same_atoms(&sum->terms[i], &term))
            i++;
        if (i == MAX_TERMS) {
            sum->has_failed = true;
            return;
        }
        if (i == sum->count) {
            sum->terms[sum->count++] = term;
            return;
        }
        total = &sum->terms[i].factor;
    }
    *total += term.factor;
    sum->has_failed = !is_in_bounds(*total);
}

static void sum_add_product(Sum *sum, Term left, Term right) {
    Term product = left;
    if (__builtin_mul_overflow(left.factor, right.factor, &product.factor) ||
        !is_in_bounds(product.factor) || left.degree + right.degree > TERM_MAX_DEGREE) {
        sum->has_failed = true;
        return;
    }
    for (int i = 0; i < right.degree; i++)
        product.atoms[product.degree++] = right.atoms[i];
    sum_add(sum, product);
}

static Polynomial sum_finish(Context *cx, const Sum *sum, bool may_wrap) {
    if (sum->has_failed)
        return INVALID;
    Term *terms = sum->count ? NEW_ARRAY(cx, Term, sum->count) : NULL;
    size_t count = 0;
    for (size_t i = 0; i < sum->count; i++)
        if (sum->terms[i].factor != 0)
            terms[count++] = sum->terms[i];
    return (Polynomial){true, may_wrap, sum->constant, count, terms};
}

// The constant counts as the last term, at index `count`.
static Term term_at(Polynomial polynomial, size_t index) {
    return index < polynomial.count ? polynomial.terms[index]
                                    : (Term){.factor = polynomial.constant};
}

Polynomial polynomial_constant(int64_t value) {
    return (Polynomial){.is_valid = is_in_bounds(value), .constant = value};
}

Polynomial polynomial_atom(Context *cx, Atom atom) {
    Atom *stored = NEW(cx, Atom);
    *stored = atom;
    Term *term = NEW(cx, Term);
    *term = (Term){.factor = 1, .degree = 1, .atoms = {stored}};
    return (Polynomial){.is_valid = true, .count = 1, .terms = term};
}

static Sum combine(Polynomial left, Polynomial right, int64_t sign) {
    Sum sum = {.has_failed = !left.is_valid || !right.is_valid};
    for (size_t i = 0; i <= left.count; i++)
        sum_add(&sum, term_at(left, i));
    for (size_t i = 0; i <= right.count; i++)
        sum_add_product(&sum, term_at(right, i), (Term){.factor = sign});
    return sum;
}

Polynomial polynomial_add(Context *cx, Polynomial left, Polynomial right) {
    Sum sum = combine(left, right, 1);
    return sum_finish(cx, &sum, left.may_wrap || right.may_wrap);
}

Polynomial polynomial_subtract(Context *cx, Polynomial left, Polynomial right) {
    Sum sum = combine(left, right, -1);
    return sum_finish(cx, &sum, left.may_wrap || right.may_wrap);
}

Polynomial polynomial_multiply(Context *cx, Polynomial left, Polynomial right) {
    Sum sum = {.has_failed = !left.is_valid || !right.is_valid};
    for (size_t i = 0; i <= left.count; i++)
        for (size_t j = 0; j <= right.count; j++)
            sum_add_product(&sum, term_at(left, i), term_at(right, j));
    return sum_finish(cx, &sum, left.may_wrap || right.may_wrap);
}

Polynomial polynomial_scale(Context *cx, Polynomial polynomial, int64_t factor) {
    return polynomial_multiply(cx, polynomial, polynomial_constant(factor));
}

static Term term_without(const Term *term, const Atom *atom) {
    Term rest = {.factor = term->factor};
    for (int i = 0; i < term->degree; i++)
        if (!atom_equal(term->atoms[i], atom))
            rest.atoms[rest.degree++] = term->atoms[i];
    return rest;
}

Polynomial polynomial_substitute(Context *cx, Polynomial polynomial, Atom atom, Polynomial value) {
    Sum sum = {.has_failed = !polynomial.is_valid || !value.is_valid};
    for (size_t i = 0; i <= polynomial.count; i++) {
        Term term = term_at(polynomial, i), rest = term_without(&term, &atom);
        Polynomial power = polynomial_constant(1);
        for (int degree = rest.degree; degree < term.degree; degree++)
            power = polynomial_multiply(cx, power, value);
        sum.has_failed |= !power.is_valid;
        for (size_t j = 0; j <= power.count; j++)
            sum_add_product(&sum, term_at(power, j), rest);
    }
    return sum_finish(cx, &sum, polynomial.may_wrap || value.may_wrap);
}

Polynomial polynomial_map(Context *cx, Polynomial polynomial, AtomValue *value_of, void *data) {
    Polynomial sum = polynomial;
    sum.count = 0;
    for (size_t i = 0; i < polynomial.count; i++) {
        const Term *term = &polynomial.terms[i];
        Polynomial product = polynomial_constant(term->factor);
        for (int j = 0; j < term->degree; j++)
            product = polynomial_multiply(cx, product, value_of(data, term->atoms[j]));
        sum = polynomial_add(cx, sum, product);
    }
    return sum;
}

bool polynomial_is_constant(Polynomial polynomial, int64_t *value) {
    if (!polynomial.is_valid || polynomial.count > 0)
        return false;
    *value = polynomial.constant;
    return true;
}

bool polynomial_difference(Polynomial left, Polynomial right, int64_t *difference) {
    if (left.count != right.count)
        return false;
    Sum sum = combine(left, right, -1);
    for (size_t i = 0; i < sum.count; i++)
        if (sum.terms[i].factor != 0)
            return false;
    if (!sum.has_failed)
        *difference = sum.constant;
    return !sum.has_failed;
}

bool polynomial_equal(Polynomial left, Polynomial right) {
    int64_t difference;
    return polynomial_difference(left, right, &difference) && difference == 0;
}

bool polynomial_is_multiple(Polynomial polynomial, int64_t divisor) {
    for (size_t i = 0; i <= polynomial.count; i++)
        if (term_at(polynomial, i).factor % divisor != 0)
            return false;
    return polynomial.is_valid;
}

Polynomial polynomial_divide(Context *cx, Polynomial polynomial, int64_t divisor) {
    Sum sum = {.has_failed = !polynomial_is_multiple(polynomial, divisor)};
    for (size_t i = 0; i <= polynomial.count; i++) {
        Term term = term_at(polynomial, i);
        term.factor /= divisor;
        sum_add(&sum, term);
    }
    return sum_finish(cx, &sum, polynomial.may_wrap);
}

bool polynomial_split(Context *cx, Polynomial polynomial, Atom atom, Polynomial *coefficient,
                      Polynomial *rest) {
    if (!polynomial.is_valid)
        return false;
    Sum with = {0}, without = {0};
    for (size_t i = 0; i <= polynomial.count; i++) {
        Term term = term_at(polynomial, i), others = term_without(&term, &atom);
        if (term.degree - others.degree > 1)
            return false;
        sum_add(others.degree < term.degree ? &with : &without, others);
    }
    if (coefficient)
        *coefficient = sum_finish(cx, &with, polynomial.may_wrap);
    if (rest)
        *rest = sum_finish(cx, &without, polynomial.may_wrap);
    return true;
}

static bool has_atom(const Atoms *atoms, const Atom *wanted) {
    FOR_EACH (atom, atoms)
        if (atom_equal(atom, wanted))
            return true;
    return false;
}

Atoms polynomial_atoms(Context *cx, Polynomial polynomial) {
    Atoms atoms = {0};
    for (size_t i = 0; i < polynomial.count; i++) {
        const Term *term = &polynomial.terms[i];
        for (int j = 0; j < term->degree; j++)
            if (!has_atom(&atoms, term->atoms[j]))
                VECTOR_PUSH(cx, &atoms, *term->atoms[j]);
    }
    return atoms;
}

bool polynomial_is_stable(Polynomial polynomial) {
    for (size_t i = 0; i < polynomial.count; i++)
        for (int j = 0; j < polynomial.terms[i].degree; j++)
            if (!polynomial.terms[i].atoms[j]->is_stable)
                return false;
    return polynomial.is_valid;
}

static bool is_visible(Context *cx, const Symbol *symbol, const Node *place) {
    if (!symbol || !symbol->declaration)
        return true;
    return sema_lookup(cx, place, symbol->name) == symbol;
}

bool polynomial_is_visible(Context *cx, Polynomial polynomial, const Node *place) {
    Atoms atoms = polynomial_atoms(cx, polynomial);
    FOR_EACH (atom, &atoms) {
        if (!is_visible(cx, atom->symbol, place))
            return false;
        if (atom->kind == ATOM_OPAQUE || atom->kind == ATOM_IMPURE)
            FOR_EACH_NODE (node, atom->node)
                if (!is_visible(cx, node->symbol, place))
                    return false;
    }
    return polynomial.is_valid;
}

static Node *build_atom(Context *cx, const Atom *atom) {
    return atom->kind == ATOM_VARIABLE ? build_reference(cx, atom->symbol)
           : atom->kind == ATOM_QUERY  ? query_build(cx, atom->query)
                                       : node_clone(cx, atom->node);
}

// An atom is converted only if C would not bring it to `type` by itself, beside `partner`.
static Node *build_operand(Context *cx, const Atom *atom, const Type *type, const Node *partner) {
    Node *node = build_atom(cx, atom);
    const Type *own = type_promoted(node->type);
    bool is_widened = own->kind == TYPE_INT && partner && type_equal(partner->type, type);
    return is_widened || type_equal(own, type) ? node : build_conversion(cx, type, node);
}

// The term without its sign.
static Node *build_magnitude(Context *cx, const Term *term, const Type *type, const Node *sum) {
    int64_t magnitude = term->factor < 0 ? -term->factor : term->factor;
    Node *product = magnitude != 1 || term->degree == 0 ? build_int(cx, magnitude) : NULL;
    for (int i = 0; i < term->degree; i++) {
        const Node *partner = product ? product : term->degree == 1 ? sum : NULL;
        Node *atom = build_operand(cx, term->atoms[i], type, partner);
        product = product ? build_binary(cx, OP_MULTIPLY, product, atom) : atom;
    }
    return product;
}

static Node *append_term(Context *cx, Node *sum, const Term *term, const Type *type) {
    Node *magnitude = build_magnitude(cx, term, type, sum);
    if (sum)
        return build_binary(cx, term->factor < 0 ? OP_SUBTRACT : OP_ADD, sum, magnitude);
    return term->factor < 0 ? build_unary(cx, OP_NEGATE, magnitude) : magnitude;
}

static bool can_build(Polynomial polynomial, const Type *type) {
    bool is_wide = type_bits(type) > 32 && !type->has_device_width;
    for (size_t i = 0; i <= polynomial.count && !is_wide; i++) {
        int64_t factor = term_at(polynomial, i).factor;
        if (factor < -INT32_MAX || factor > INT32_MAX)
            return false;
    }
    for (size_t i = 0; i < polynomial.count; i++)
        if (atom_is_address(polynomial.terms[i].atoms[0]))
            return false;
    return polynomial.is_valid && !(polynomial.may_wrap && type_is_signed(type));
}

// The index of the term to write first, so that `n - i` and `3 - i` need no leading minus.
static size_t leading_term(Polynomial polynomial) {
    for (size_t i = 0; i <= polynomial.count; i++)
        if (term_at(polynomial, i).factor > 0)
            return i;
    return 0;
}

Node *polynomial_build(Context *cx, Polynomial polynomial, const Type *type) {
    if (!can_build(polynomial, type))
        return NULL;
    size_t first = leading_term(polynomial);
    Term leader = term_at(polynomial, first);
    Node *sum = append_term(cx, NULL, &leader, type);
    for (size_t i = 0; i <= polynomial.count; i++) {
        Term term = term_at(polynomial, i);
        if (i != first && term.factor != 0)
            sum = append_term(cx, sum, &term, type);
    }
    return build_conversion(cx, type, sum);
}
