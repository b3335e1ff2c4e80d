// Coordinates as they are away from the edges, where the decisions so far hold, and the bounds that
// they need there. The arithmetic is all in int, where nothing wraps, so the algebra is exact.
#include "passes/analysis/loop.h"
#include "passes/transform/interior/interior.h"

enum { MAX_TESTS = 12, MAX_EXPANSIONS = 64 };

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

typedef struct Expansion {
    Peeling *peeling;
    const Node *place;
} Expansion;

static Polynomial expand_atom(void *data, const Atom *atom) {
    const Expansion *expansion = data;
    Peeling *peeling = expansion->peeling;
    if (atom->kind == ATOM_QUERY)
        return polynomial_atom(peeling->cx, *atom);
    if (atom->kind == ATOM_VARIABLE)
        return expand_variable(peeling, *atom, expansion->place);
    const Decision *decision = map_get(&peeling->decided, atom->node);
    return decision ? decision->value : INVALID;
}

static Polynomial expand(Peeling *peeling, const Node *expression) {
    const Polynomial plain = polynomial_of(peeling->cx, expression, 0);
    const bool is_int = is_plain_int(expression->type) || query_of(expression).kind != QUERY_NONE;
    if (!is_int || plain.may_wrap || peeling->fuel-- <= 0)
        return INVALID;
    return polynomial_map(peeling->cx, plain, expand_atom, &(Expansion){peeling, expression});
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

// Of the counters of the loops around `place`, from the innermost.
static AtomRanges counters_around(Peeling *peeling, const Node *place) {
    Context *cx = peeling->cx;
    AtomRanges counters = {0};
    for (const Node *loop = place; (loop = node_enclosing(loop, NODE_FOR));) {
        const CountedLoop *counted = counted_loop(peeling, loop, place);
        if (!counted)
            continue;
        const bool goes_up = counted->counter.stride > 0;
        const bool is_strict = counted->comparison == OP_LESS || counted->comparison == OP_GREATER;
        const Polynomial first = coordinate_of(peeling, counted->counter.start);
        const Polynomial last =
            polynomial_add(cx, coordinate_of(peeling, counted->bound),
                           polynomial_constant(goes_up ? -is_strict : is_strict));
        VECTOR_PUSH(cx, &counters,
                    (AtomRange){atom_variable(counted->counter.variable), goes_up ? first : last,
                                goes_up ? last : first});
    }
    return counters;
}

// Whether many work-items may pass it, and some fail it. Few are below a small constant.
static bool marks_edge(Peeling *peeling, Polynomial slack) {
    const int direction = coordinate_direction(peeling, slack);
    return direction == 1 ||
           (direction == -1 && !(slack.count == 1 && edge_is_lower(slack.constant)));
}

bool coordinate_require(Peeling *peeling, const Node *place, const Polynomial *slacks,
                        size_t count) {
    const AtomRanges counters = counters_around(peeling, place);
    Bounds bounds = bounds_copy(&peeling->tests);
    for (size_t i = 0; i < count; i++) {
        const Polynomial least = bounds_least(peeling->cx, slacks[i], &counters);
        if (!least.is_valid || !marks_edge(peeling, least) || bounds.all.count >= MAX_TESTS ||
            !bounds_require(&bounds, slacks[i], &counters))
            return false;
    }
    FOR_EACH (bound, &bounds.all)
        if (!polynomial_is_visible(peeling->cx, bound->slack, peeling->stretch.first))
            return false;
    peeling->tests = bounds;
    return true;
}
