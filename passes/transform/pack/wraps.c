// An index of 32 bits may wrap around between two lanes, whose elements then lie 2^32 apart in a
// buffer that is large enough. The packed code runs under a test that it does not:
//
//     a[at + j] for uints, with j below n        (long)at + n <= 4294967296
#include "passes/transform/pack/pack.h"

static Polynomial exact_value(Context *cx, Node *expression, const Type *type) {
    Node *converted = build_conversion(cx, type, expression);
    const Polynomial value = polynomial_of(cx, converted, 0);
    return value.may_wrap ? polynomial_atom(cx, atom_of(converted)) : value;
}

// The values that the counter has in the first lane.
static AtomRanges counter_extent(const Packing *packing) {
    Context *cx = packing->cx;
    const CountedLoop *counted = packing->loop;
    Symbol *counter = counted->counter.variable;
    Node *start = guard_first_value(cx, counted);
    const Polynomial first = start && !effects_mentions(start, counter)
                                 ? exact_value(cx, start, start->type)
                                 : (Polynomial){0};
    const Polynomial last = polynomial_add(
        cx, exact_value(cx, counted->bound, counted->compared),
        polynomial_constant((counted->comparison == OP_LESS_EQUAL) - packing->width));
    AtomRanges extents = {0};
    VECTOR_PUSH(cx, &extents, (AtomRange){atom_variable(counter), first, last});
    return extents;
}

static bool is_known_ahead(const Packing *packing, Polynomial value) {
    const Node *place = packing->unwrapped.place;
    const Atoms atoms = polynomial_atoms(packing->cx, value);
    FOR_EACH (atom, &atoms)
        if (atom->node && (atom->kind == ATOM_IMPURE || !effects_is_harmless(atom->node) ||
                           (packing->loop && !effects_is_invariant(atom->node, place))))
            return false;
    return polynomial_is_visible(packing->cx, value, place);
}

static bool require_distance(const Packing *packing, Bounds *bounds, const Node *first,
                             const Node *other) {
    Context *cx = packing->cx;
    Access one, two;
    access_of(cx, first, &one);
    access_of(cx, other, &two);
    const Provisos provisos = access_distance_provisos(cx, bounds->ranges, &two, &one);
    const AtomRanges extents =
        packing->loop && provisos.count ? counter_extent(packing) : (AtomRanges){0};
    FOR_EACH (proviso, &provisos)
        if (!(proviso->modulus && one.space == SPACE_LOCAL) &&
            !bounds_require_within(bounds, proviso->value, proviso->range, &extents))
            return false;
    return true;
}

bool wraps_rule_out(Packing *packing, Node *const *elements, const int64_t *distances,
                    size_t count) {
    Bounds bounds = bounds_copy(&packing->unwrapped);
    for (size_t i = 1; i < count; i++)
        if (!memory_are_neighbours(packing->cx, elements[0], elements[i], distances[i]) ||
            !require_distance(packing, &bounds, elements[0], elements[i]))
            return false;
    FOR_EACH (bound, &bounds.all)
        if (!is_known_ahead(packing, bound->slack))
            return false;
    packing->unwrapped = bounds;
    return true;
}

bool wraps_rule_out_in_lanes(Packing *packing, const Lanes *lanes) {
    int64_t distances[SIMD_MAX_LANES];
    for (int lane = 0; lane < packing->width; lane++)
        distances[lane] = lane;
    return wraps_rule_out(packing, lanes->at, distances, (size_t)packing->width);
}
