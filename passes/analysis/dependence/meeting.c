// The second access gets a copy of each atom that the two do not share. They meet if, under both
// domains and the relation, the difference of their offsets can be smaller than their sizes.
#include "passes/analysis/dependence/meeting.h"

#include "frontend/options.h"

static const int64_t WRAP = INT64_C(1) << 32;

enum { MAX_DEFINITION_DEPTH = 4, MAX_PROOF_BYTES = 64 << 20 };

// ---- What the two share ----

static bool is_same_in_launch(const Node *expression, int depth) {
    const Effects effects = effects_of(expression);
    if (effects & (EFFECTS_SIDE | (EFFECTS_READ & ~EFFECT_READS_CONSTANT) |
                   (EFFECTS_QUERY & ~EFFECT_GLOBAL_SIZE)))
        return false;
    FOR_EACH_NODE (node, expression) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!symbol || !symbol_is_private(symbol) ||
            (symbol->kind == SYMBOL_PARAMETER && !symbol_may_change(symbol)))
            continue;
        const Node *value = effects_sole_value(symbol);
        if (!value || depth == MAX_DEFINITION_DEPTH || !is_same_in_launch(value, depth + 1))
            return false;
    }
    return true;
}

bool relation_shares(Context *cx, const Relation *relation, const Atom *atom) {
    if (atom->kind == ATOM_BASE)
        return true;
    if (atom->kind == ATOM_QUERY) {
        const QueryKind kind = atom->query.kind;
        const bool is_of_group =
            kind == QUERY_GROUP_ID ||
            (kind == QUERY_LOCAL_SIZE && !options_groups_are_uniform(cx->options));
        return relation->parties == ONE_ITEM ||
               (is_of_group ? relation->parties == TWO_ITEMS_OF_A_GROUP : !query_is_id(kind));
    }
    if (!atom->node)
        return false;
    if (relation->parties != ONE_ITEM && is_same_in_launch(atom->node, 0))
        return true;
    if (relation->parties != ONE_ITEM && (!relation->uniformity || atom->kind == ATOM_IMPURE ||
                                          uniformity_of(relation->uniformity, atom->node) != 0))
        return false;
    return (atom->kind != ATOM_IMPURE || node_contains(relation->scope, atom->node)) &&
           effects_is_invariant(atom->node, relation->scope);
}

typedef struct Twin {
    Atom atom;
    Polynomial value;
} Twin;

typedef struct Meeting {
    Context *cx;
    const Relation *relation;
    VECTOR(Twin) twins;
    Facts facts;
    Polynomial difference; // zero where they meet
} Meeting;

static Polynomial twin_of(void *data, const Atom *atom) {
    Meeting *meeting = data;
    FOR_EACH (twin, &meeting->twins)
        if (atom_equal(&twin->atom, atom))
            return twin->value;
    Context *cx = meeting->cx;
    const Polynomial value = relation_shares(cx, meeting->relation, atom)
                                 ? polynomial_atom(cx, *atom)
                                 : facts_unknown(cx);
    VECTOR_PUSH(cx, &meeting->twins, (Twin){*atom, value});
    return value;
}

static Polynomial in_second(Meeting *meeting, Polynomial value) {
    return polynomial_map(meeting->cx, value, twin_of, meeting);
}

// ---- The system ----

// `get_group_id(0) * get_local_size(0) + get_local_id(0)` is no row and column, but the global id.
static Polynomial with_global_ids(Context *cx, Polynomial offset) {
    for (int d = 0; d < GROUP_DIMENSIONS && options_groups_are_uniform(cx->options); d++) {
        const Polynomial first = polynomial_add(
            cx, polynomial_atom(cx, atom_query(QUERY_GLOBAL_OFFSET, d)),
            polynomial_multiply(cx, polynomial_atom(cx, atom_query(QUERY_GROUP_ID, d)),
                                polynomial_atom(cx, atom_query(QUERY_LOCAL_SIZE, d))));
        const Polynomial rewritten = polynomial_substitute(
            cx, offset, atom_query(QUERY_LOCAL_ID, d),
            polynomial_subtract(cx, polynomial_atom(cx, atom_query(QUERY_GLOBAL_ID, d)), first));
        offset = rewritten.is_valid && rewritten.count <= offset.count ? rewritten : offset;
    }
    return offset;
}

// A counter whose step is no constant gives way to start + step * trip, which can be delinearized.
static Polynomial offset_in_trips(const Meeting *meeting, const Instance *instance) {
    Polynomial offset = instance->offset;
    for (size_t i = instance->domain.counters.count; i-- > 0;) {
        const Counter *counter = &instance->domain.counters.items[i];
        if (!relation_shares(meeting->cx, meeting->relation, &counter->variable))
            offset = polynomial_substitute(meeting->cx, offset, counter->variable, counter->value);
    }
    return meeting->relation->parties == TWO_ITEMS ? with_global_ids(meeting->cx, offset) : offset;
}

static Facts facts_of(const Meeting *meeting, const Instance *instance) {
    Context *cx = meeting->cx;
    Domain domain = instance->domain;
    domain.reading.cx = cx;
    domain.facts = facts_copy(cx, &domain.facts);
    domain.atoms.capacity = domain.atoms.count;
    Dimensions global = 0, grouped = 0;
    FOR_EACH (atom, &instance->domain.atoms) {
        const QueryKind kind = atom->query.kind;
        if (kind == QUERY_GLOBAL_ID)
            global |= 1U << atom->query.dimension;
        else if (kind == QUERY_LOCAL_ID || kind == QUERY_GROUP_ID)
            grouped |= 1U << atom->query.dimension;
        if (kind == QUERY_LOCAL_ID && meeting->relation->group)
            facts_add_range(cx, &domain.facts, polynomial_atom(cx, *atom),
                            (Range){0, meeting->relation->group[atom->query.dimension] - 1});
    }
    const Parties parties = meeting->relation->parties;
    const Dimensions related = parties == ONE_ITEM                            ? 0
                               : parties == TWO_ITEMS || parties == ANY_ITEMS ? grouped
                                                                              : global;
    for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++)
        if (related & 1U << dimension)
            domain_relate_ids(&domain, dimension);
    return domain.facts;
}

static const Counter *counter_of(const Instance *instance, const Node *loop) {
    FOR_EACH (counter, &instance->domain.counters)
        if (counter->loop == loop)
            return counter;
    return NULL;
}

static void order_trips(Meeting *meeting, const Counter *early, const Counter *late) {
    Context *cx = meeting->cx;
    const Polynomial trips = facts_unknown(cx);
    const int64_t most = meeting->relation->trips;
    facts_add_range(cx, &meeting->facts, trips, (Range){1, most ? most : INT64_MAX});
    Polynomial advance = polynomial_scale(cx, trips, early->stride);
    advance = polynomial_add(cx, advance, polynomial_scale(cx, facts_unknown(cx), early->modulus));
    facts_add_equality(cx, &meeting->facts, in_second(meeting, late->position),
                       polynomial_add(cx, early->position, advance));
}

static Meeting set_up(Context *cx, const Relation *relation, const Instance *one,
                      const Instance *other) {
    Meeting meeting = {.cx = cx, .relation = relation};
    meeting.facts = facts_of(&meeting, one);
    const Facts second = facts_of(&meeting, other);
    FOR_EACH (fact, &second)
        facts_add(cx, &meeting.facts, in_second(&meeting, *fact));
    const Counter *early = counter_of(one, relation->loop),
                  *late = counter_of(other, relation->loop);
    if (early && late && early->stride == late->stride)
        order_trips(&meeting, early, late);

    const Polynomial overlap = facts_unknown(cx);
    facts_add_range(cx, &meeting.facts, overlap, (Range){1 - one->size, other->size - 1});
    meeting.difference = polynomial_subtract(
        cx, offset_in_trips(&meeting, one),
        polynomial_add(cx, in_second(&meeting, offset_in_trips(&meeting, other)), overlap));
    return meeting;
}

// ---- Proofs ----

static bool assume(void *data, const Facts *facts, Polynomial claim) {
    return extreme_assume(data, facts, claim);
}

static bool exclude(Meeting *meeting, Polynomial difference, Extremes *extremes) {
    Context *cx = meeting->cx;
    const Assumer *assumer = extremes ? &(Assumer){assume, extremes} : NULL;
    const Parties parties = meeting->relation->parties;
    if (parties == ONE_ITEM || parties == ANY_ITEMS)
        return facts_exclude_zero(cx, &meeting->facts, difference, assumer);
    const QueryKind kind = parties == TWO_ITEMS    ? QUERY_GLOBAL_ID
                           : parties == TWO_GROUPS ? QUERY_GROUP_ID
                                                   : QUERY_LOCAL_ID;
    for (int dimension = 0; dimension < GROUP_DIMENSIONS; dimension++) {
        const Polynomial id = polynomial_atom(cx, atom_query(kind, dimension));
        const Polynomial step = polynomial_subtract(cx, in_second(meeting, id), id);
        for (int64_t sign = -1; sign <= 1 && (meeting->relation->dimensions & 1U << dimension);
             sign += 2) {
            Facts facts = facts_copy(cx, &meeting->facts);
            facts_add_order(cx, &facts, polynomial_constant(1), polynomial_scale(cx, step, sign));
            if (!facts_exclude_zero(cx, &facts, difference, assumer))
                return false;
        }
    }
    return true;
}

typedef struct Proof {
    const Relation *relation;
    const Instance *one, *other;
    Extremes *extremes;
    bool is_excluded;
} Proof;

static Polynomial copy_atom(void *cx, const Atom *atom) {
    return polynomial_atom(cx, *atom);
}

// A pass may ask for thousands of proofs, so only the premises of one outlive it.
static void prove(Context *scratch, void *data) {
    Proof *proof = data;
    Meeting meeting = set_up(scratch, proof->relation, proof->one, proof->other);
    Polynomial difference = meeting.difference;
    Extremes *outer = proof->extremes;
    if (!outer) {
        if (proof->one->provisos.count + proof->other->provisos.count > 0)
            difference = polynomial_add(scratch, difference,
                                        polynomial_scale(scratch, facts_unknown(scratch), WRAP));
        proof->is_excluded = exclude(&meeting, difference, NULL);
        return;
    }
    Extremes inner = {scratch, outer->can_name, outer->data, {0}};
    proof->is_excluded = exclude(&meeting, difference, &inner);
    FOR_EACH (premise, &inner.premises)
        facts_add(outer->cx, &outer->premises,
                  polynomial_map(outer->cx, *premise, copy_atom, outer->cx));
}

bool meeting_assume_exact(const Instance *instance, Extremes *extremes) {
    FOR_EACH (proviso, &instance->provisos) {
        Facts claims = {0};
        facts_add_range(extremes->cx, &claims, proviso->value, proviso->range);
        FOR_EACH (claim, &claims)
            if (!extreme_assume(extremes, &instance->domain.facts, *claim))
                return false;
    }
    return true;
}

static bool is_right_modulo(const Instance *instance) {
    FOR_EACH (proviso, &instance->provisos)
        if (!proviso->modulus)
            return false;
    return true;
}

// The usual case needs no solver: a[i] and a[i + 1], where i is the same for both.
static bool lie_at_fixed_distance(const Relation *relation, const Instance *one,
                                  const Instance *other) {
    Context *cx = one->domain.reading.cx;
    int64_t distance;
    if (!polynomial_difference(one->offset, other->offset, &distance))
        return false;
    const Atoms atoms = polynomial_atoms(cx, one->offset);
    FOR_EACH (atom, &atoms)
        if (!relation_shares(cx, relation, atom))
            return false;
    return (distance >= other->size && distance <= INT32_MAX) ||
           (-distance >= one->size && -distance <= INT32_MAX);
}

bool meeting_is_excluded(const Relation *relation, const Instance *one, const Instance *other,
                         Extremes *extremes) {
    if (extremes ? !meeting_assume_exact(one, extremes) || !meeting_assume_exact(other, extremes)
                 : !is_right_modulo(one) || !is_right_modulo(other))
        return false;
    if (lie_at_fixed_distance(relation, one, other))
        return true;
    Proof proof = {relation, one, other, extremes, false};
    return context_scratch(one->domain.reading.cx, MAX_PROOF_BYTES, prove, &proof) &&
           proof.is_excluded;
}
