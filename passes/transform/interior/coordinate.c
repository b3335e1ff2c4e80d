// Coordinates as polynomials, and the tests on them that can be made before the fast copy. The
// arithmetic is all in int, where nothing wraps, so the algebra is exact.
#include "passes/analysis/loop.h"
#include "passes/rewrite/compose.h"
#include "passes/transform/interior/interior.h"

enum { MAX_TESTS = 12, MAX_EXPANSIONS = 64, MAX_REQUIRED = 2 };

static const Polynomial INVALID = {0};

static bool is_plain_int(const Type *type) {
    return type_equal(type, type_basic(TYPE_INT));
}

static const Node *initializer_of(const Symbol *symbol) {
    const Node *value = effects_sole_value(symbol);
    if (!value && node_is(symbol->declaration, NODE_VARIABLE))
        value = symbol->declaration->children[VARIABLE_INITIALIZER];
    return value && node_is_expression(value) ? value : NULL;
}

// The loop around `place`, within the stretch, if it counts in steps toward a fixed bound, and
// is entered only through its head.
static const CountedLoop *counted_loop(Peeling *peeling, const Node *loop, const Node *place) {
    if (!map_has(&peeling->loops, loop)) {
        CountedLoop *counted = NEW(peeling->cx, CountedLoop);
        const bool is_linear =
            !loop_analyze(peeling->cx, loop, counted) && !loop_check_linear(peeling->cx, counted) &&
            counted->counter.start && is_plain_int(counted->compared) &&
            is_plain_int(counted->counter.variable->type) &&
            node_contains(loop, counted->counter.setup) && !(counted->effects & EFFECTS_ENTRY);
        map_put(peeling->cx, &peeling->loops, loop, is_linear ? counted : NULL);
    }
    const CountedLoop *counted = map_get(&peeling->loops, loop);
    return counted && node_contains(counted->body, place) ? counted : NULL;
}

static bool is_counter_at(Peeling *peeling, const Symbol *symbol, const Node *place) {
    for (const Node *loop = place; symbol->is_changed && (loop = node_enclosing(loop, NODE_FOR));) {
        const CountedLoop *counted = counted_loop(peeling, loop, place);
        if (counted && counted->counter.variable == symbol)
            return true;
    }
    return false;
}

static Polynomial expand(Peeling *peeling, const Node *expression);

static Polynomial expand_variable(Peeling *peeling, Atom atom, const Node *place) {
    Symbol *symbol = atom.symbol;
    if (is_counter_at(peeling, symbol, place))
        return polynomial_atom(peeling->cx, atom);
    const Node *value = initializer_of(symbol);
    const bool is_given_inside = value && stretch_holder(peeling->stretch, value);
    const bool may_be_unset = symbol->kind == SYMBOL_VARIABLE && !value;
    if (symbol->is_escaped || may_be_unset || map_has(&peeling->banned, symbol) ||
        !is_plain_int(symbol->type))
        return INVALID;
    if (symbol->is_changed && !effects_sole_value(symbol) &&
        map_add(peeling->cx, &peeling->is_assumed, symbol))
        VECTOR_PUSH(peeling->cx, &peeling->assumed, symbol);
    return is_given_inside ? expand(peeling, value) : polynomial_atom(peeling->cx, atom);
}

static Polynomial expand_atom(Peeling *peeling, Atom atom, const Node *place) {
    if (atom.kind == ATOM_QUERY)
        return polynomial_atom(peeling->cx, atom);
    if (atom.kind == ATOM_VARIABLE)
        return expand_variable(peeling, atom, place);
    const Decision *decision = map_get(&peeling->decided, node_strip(atom.node));
    return decision ? decision->value : INVALID;
}

// All atoms at once, so that none is replaced within another's replacement.
static Polynomial expand(Peeling *peeling, const Node *expression) {
    Context *cx = peeling->cx;
    const Polynomial plain = polynomial_of(cx, expression, 0);
    const bool is_int = is_plain_int(expression->type) || query_of(expression).kind != QUERY_NONE;
    if (!is_int || !plain.is_valid || plain.may_wrap || peeling->fuel-- <= 0)
        return INVALID;
    Polynomial sum = polynomial_constant(plain.constant);
    for (size_t i = 0; i < plain.count; i++) {
        Polynomial product = polynomial_constant(plain.terms[i].factor);
        for (int j = 0; j < plain.terms[i].degree; j++)
            product = polynomial_multiply(
                cx, product, expand_atom(peeling, *plain.terms[i].atoms[j], expression));
        sum = polynomial_add(cx, sum, product);
    }
    return sum;
}

Polynomial coordinate_of(Peeling *peeling, const Node *expression) {
    peeling->fuel = MAX_EXPANSIONS;
    return is_plain_int(expression->type) && effects_is_pure(expression)
               ? expand(peeling, expression)
               : INVALID;
}

// ---- Which way it goes ----

// As coordinate_direction(), for an atom. A local id alone, a load or a quotient marks no edge.
static int direction_of_atom(Peeling *peeling, const Atom *atom) {
    const Node *value = atom->kind == ATOM_VARIABLE ? initializer_of(atom->symbol) : NULL;
    if (value && stretch_holder(peeling->stretch, value)) // a counter goes as its start does
        return effects_mentions(value, atom->symbol)
                   ? ID_MIXED
                   : coordinate_direction(peeling, coordinate_of(peeling, value));
    const Polynomial meaning = value ? polynomial_of(peeling->cx, value, POLYNOMIAL_INDEX)
                                     : polynomial_atom(peeling->cx, *atom);
    int ids = 0, locals = 0, groups = 0, direction = 0;
    for (size_t i = 0; meaning.is_valid && i < meaning.count; i++)
        for (int j = 0; j < meaning.terms[i].degree; j++) {
            const Atom *part = meaning.terms[i].atoms[j];
            if (part->kind == ATOM_IMPURE ||
                (part->kind == ATOM_OPAQUE && part->node->kind != NODE_CALL))
                return ID_MIXED;
            const QueryKind kind = part->kind == ATOM_QUERY ? part->query.kind : QUERY_NONE;
            groups += kind == QUERY_GROUP_ID;
            locals += kind == QUERY_LOCAL_ID;
            ids += query_is_id(kind);
            if (query_is_id(kind))
                direction = meaning.terms[i].degree > 1   ? ID_MIXED
                            : meaning.terms[i].factor > 0 ? 1
                                                          : -1;
        }
    return !meaning.is_valid || ids > 1 || locals != groups ? ID_MIXED : direction;
}

int coordinate_direction(Peeling *peeling, Polynomial value) {
    int direction = value.is_valid ? 0 : ID_MIXED;
    for (size_t i = 0; value.is_valid && i < value.count; i++)
        for (int j = 0; j < value.terms[i].degree; j++) {
            const int own = direction_of_atom(peeling, value.terms[i].atoms[j]);
            if (own == 0)
                continue;
            if (own == ID_MIXED || direction != 0 || value.terms[i].degree > 1)
                return ID_MIXED;
            direction = value.terms[i].factor > 0 ? own : -own;
        }
    return direction;
}

// ---- Tests ----

// The least that the value can be on any trip.
static Polynomial least_over(Peeling *peeling, Polynomial value, const CountedLoop *counted) {
    Context *cx = peeling->cx;
    const Atom counter = atom_variable(counted->counter.variable);
    Polynomial coefficient;
    int64_t factor = 0;
    if (!polynomial_split(cx, value, counter, &coefficient, NULL) ||
        !polynomial_is_constant(coefficient, &factor))
        return INVALID;
    if (factor == 0)
        return value;
    const bool goes_up = counted->counter.stride > 0;
    if ((factor > 0) == goes_up)
        return polynomial_substitute(cx, value, counter,
                                     coordinate_of(peeling, counted->counter.start));
    peeling->has_far_bound |= (counted->effects & (EFFECT_BREAKS | EFFECT_RETURNS)) != 0;
    const bool is_strict = counted->comparison == OP_LESS || counted->comparison == OP_GREATER;
    const Polynomial last = polynomial_add(cx, coordinate_of(peeling, counted->bound),
                                           polynomial_constant(is_strict ? (goes_up ? -1 : 1) : 0));
    return polynomial_substitute(cx, value, counter, last);
}

// Of two tests that differ by a constant, only the stricter stays.
static void add_test(Peeling *peeling, Polynomial test) {
    FOR_EACH (other, &peeling->tests) {
        int64_t excess = 0;
        if (polynomial_difference(test, *other, &excess)) {
            *other = excess < 0 ? test : *other;
            return;
        }
    }
    VECTOR_PUSH(peeling->cx, &peeling->tests, test);
}

bool coordinate_require(Peeling *peeling, const Node *place, const Polynomial *values,
                        size_t count) {
    Polynomial tests[MAX_REQUIRED];
    for (size_t i = 0; i < count; i++) {
        tests[i] = values[i];
        for (const Node *loop = place; (loop = node_enclosing(loop, NODE_FOR));) {
            const CountedLoop *counted = counted_loop(peeling, loop, place);
            tests[i] = counted ? least_over(peeling, tests[i], counted) : tests[i];
        }
        const int direction = coordinate_direction(peeling, tests[i]);
        if (direction == 0 || direction == ID_MIXED || peeling->tests.count >= MAX_TESTS ||
            !polynomial_is_visible(peeling->cx, tests[i], peeling->stretch.first))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        add_test(peeling, tests[i]);
    return true;
}

// The terms of one sign, without it.
static Polynomial side_of(Context *cx, Polynomial test, int sign) {
    Polynomial side = polynomial_constant(0);
    for (size_t i = 0; i < test.count; i++)
        if ((test.terms[i].factor > 0) == (sign > 0))
            side =
                polynomial_add(cx, side, (Polynomial){true, .count = 1, .terms = &test.terms[i]});
    return polynomial_scale(cx, side, sign);
}

// How many values other than ids and sizes are added up in the side, its variables' included.
static size_t count_addends(Peeling *peeling, Polynomial side) {
    Polynomial whole = side;
    const Atoms atoms = polynomial_atoms(peeling->cx, side);
    FOR_EACH (atom, &atoms) {
        const Node *value = atom->kind == ATOM_VARIABLE ? initializer_of(atom->symbol) : NULL;
        if (value && direction_of_atom(peeling, atom) != 0)
            whole = polynomial_substitute(peeling->cx, whole, *atom,
                                          polynomial_of(peeling->cx, value, POLYNOMIAL_INDEX));
    }
    size_t count = whole.is_valid ? whole.constant != 0 : SIZE_MAX;
    for (size_t i = 0; i < whole.count; i++)
        count += whole.terms[i].atoms[0]->kind != ATOM_QUERY;
    return count;
}

// `x >= 2` or `x + 2 < width`. The constant goes with the id, and an id plus a radius is taken to
// fit an int. A longer sum, such as `x + seed + 1`, may not, and is made in long.
static Node *build_comparison(Peeling *peeling, Polynomial test) {
    Context *cx = peeling->cx;
    const bool is_lower = coordinate_direction(peeling, test) > 0;
    Polynomial own = side_of(cx, test, is_lower ? 1 : -1),
               other = side_of(cx, test, is_lower ? -1 : 1);
    const int64_t offset = is_lower ? test.constant : -test.constant - 1;
    if (other.count == 0)
        other = polynomial_constant(-offset);
    else
        own = polynomial_add(cx, own, polynomial_constant(offset));
    const bool is_short =
        !peeling->has_far_bound && count_addends(peeling, own) <= 1 && other.count <= 1;
    const Type *type = type_basic(is_short ? TYPE_INT : TYPE_LONG);
    Node *left = polynomial_build(cx, own, type);
    Node *right = polynomial_build(cx, other, type);
    return left && right ? build_binary(cx, is_lower ? OP_GREATER_EQUAL : OP_LESS, left, right)
                         : NULL;
}

Node *coordinate_build_test(Peeling *peeling) {
    Node *all = NULL;
    FOR_EACH (test, &peeling->tests) {
        Node *comparison = build_comparison(peeling, *test);
        if (!comparison)
            return NULL;
        all = compose_join(peeling->cx, OP_AND, all, comparison);
    }
    return all;
}
