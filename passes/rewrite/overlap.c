// An index that is linear in each counter is least and greatest where the counters are at their
// ends, so a footprint is the access itself with the ends written in place of the counters.
//
// Where the original surely makes those two accesses, their arithmetic is known to be sound. Where
// it may skip them, an end may lie far outside the buffer: then the ends are computed in `long`,
// and tested to be in order.
#include "passes/rewrite/overlap.h"

#include "frontend/support/text.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/substitute.h"

struct Footprint {
    Access access;
    const Node *loop;   // the innermost one of the region around the access, or NULL
    Node *first, *last; // pointers to elements
    Guard premises;
    bool is_certain;
};

typedef VECTOR(CountedLoop) CountedLoops;

// Members and lanes stand for the whole element, since a lane has no address.
static Node *pointer_to_element(Context *cx, Node *lvalue) {
    Node *element = lvalue;
    for (Node *node = lvalue; node->kind == NODE_MEMBER || node->kind == NODE_INDEX;) {
        Node *whole = node_strip(node->children[OPERAND]);
        if (node->op == OP_ARROW)
            return node_clone(cx, whole);
        if (node->kind == NODE_MEMBER || whole->type->kind == TYPE_VECTOR)
            element = whole;
        else if (whole->type->kind != TYPE_ARRAY)
            break;
        node = whole;
    }
    return node_is_unary(element, OP_DEREFERENCE)
               ? node_clone(cx, element->children[OPERAND])
               : build_unary(cx, OP_ADDRESS, node_clone(cx, element));
}

Node *overlap_pointer(Context *cx, const Access *access) {
    Node *node = access->node;
    if (access->kind == ACCESS_LVALUE)
        return pointer_to_element(cx, node);
    if (access->kind == ACCESS_CALL)
        return NULL;
    return quote_expression(cx, "$1 + $2 * $3", node->children[node->count - 1],
                            node->children[node->count - 2],
                            build_int(cx, type_width(access->type)));
}

static bool leaves_early(const CountedLoop *counted) {
    return counted->effects & (EFFECT_BREAKS | EFFECT_RETURNS | EFFECT_GOTO);
}

// The counter on the last trip, if the head alone tells it; else NULL.
static Node *exact_last_value(Context *cx, const CountedLoop *counted) {
    const Type *type = type_unqualified(cx, counted->counter.variable->type);
    int64_t stride = counted->counter.stride, count = loop_trip_count(counted);
    Value start;
    if (count > 0 && loop_evaluate(counted->counter.start, &start) &&
        value_convert(start, type, &start)) {
        int64_t last = start.integer + (count - 1) * stride;
        Value value = value_of_integer(type, last);
        return value.integer == last ? build_value(cx, value) : NULL;
    }
    if ((stride != 1 && stride != -1) || type_is_signed(type) < type_is_signed(counted->compared))
        return NULL;
    Node *last = counted->bound;
    if (counted->comparison == OP_LESS || counted->comparison == OP_GREATER)
        last = compose_offset(cx, last, -stride);
    return build_conversion(cx, type, last);
}

// Finds the loops whose counters the pointer uses, from the innermost, and whether the access is
// made on every trip of each loop around it.
static const char *find_loops(const Overlap *overlap, Footprint *footprint, const Node *pointer,
                              CountedLoops *loops) {
    Context *cx = overlap->cx;
    const Node *inner = footprint->access.node;
    footprint->is_certain = true;
    for (const Node *loop = inner; loop && node_contains(overlap->region, loop);
         loop = loop->parent) {
        if (!node_is_loop(loop) || !node_contains(loop_body(loop), inner))
            continue;
        footprint->loop = footprint->loop ? footprint->loop : loop;
        CountedLoop counted;
        bool is_used = !loop_analyze(cx, loop, &counted) &&
                       effects_mentions(pointer, counted.counter.variable);
        if (!is_used && loop != overlap->region)
            continue;
        footprint->is_certain &= loop_always_reaches(cx, counted.body, inner);
        inner = loop;
        if (!is_used)
            continue;
        const char *obstacle = loop_check_linear(cx, &counted);
        if (!obstacle && type_bits(counted.counter.variable->type) < 32)
            obstacle = "its counter is narrow enough to wrap around";
        if (obstacle)
            return string_format(cx, "the range of a loop is not known, since %s", obstacle);
        footprint->is_certain &= !leaves_early(&counted) && exact_last_value(cx, &counted);
        VECTOR_PUSH(cx, loops, counted);
    }
    if (inner != overlap->region)
        footprint->is_certain &= loop_always_reaches(
            cx, node_is_loop(overlap->region) ? overlap->region : node_statement(inner), inner);
    return NULL;
}

static bool is_counter(const CountedLoops *loops, const Symbol *symbol) {
    FOR_EACH (counted, loops)
        if (counted->counter.variable == symbol)
            return true;
    return false;
}

// Whether the counters are all that changes the address, and it holds none within `k / 2` or such.
static bool depends_on_counters_alone(const Overlap *overlap, const Footprint *footprint,
                                      const Node *pointer, const CountedLoops *loops) {
    Context *cx = overlap->cx;
    FOR_EACH (counted, loops)
        pointer = substitute_one(cx, pointer, counted->counter.variable, build_int(cx, 0));
    bool is_invariant = node_is_unary(pointer, OP_ADDRESS)
                            ? address_is_invariant(pointer->children[OPERAND], overlap->region)
                            : effects_is_invariant(pointer, overlap->region);
    if (!is_invariant || !loops->count)
        return is_invariant;
    const Address *address = &footprint->access.address;
    if (!address->relative.is_valid || node_contains(overlap->region, address->base->declaration))
        return false;
    Atoms atoms = polynomial_atoms(cx, address->relative);
    FOR_EACH (atom, &atoms)
        if (!is_counter(loops, atom->kind == ATOM_VARIABLE ? atom->symbol : NULL) && atom->node &&
            !effects_is_invariant(atom->node, overlap->region))
            return false;
    return true;
}

// Whether a counter of type long would make all the arithmetic that depends on it exact.
static bool widens_exactly(const Node *pointer, const Symbol *counter) {
    FOR_EACH_NODE (name, pointer) {
        if (name->kind != NODE_NAME || name->symbol != counter)
            continue;
        for (const Node *node = name; node && type_is_integer(node->type); node = node->parent) {
            bool is_ring = node == name || node->kind == NODE_PAREN || node->op == OP_ADD ||
                           node->op == OP_SUBTRACT || node->op == OP_MULTIPLY ||
                           node->op == OP_NEGATE;
            if (node->type->space != SPACE_PRIVATE)
                break; // the element itself
            if (!is_ring || (!type_is_signed(node->type) && type_bits(node->type) < 64))
                return false;
        }
    }
    return true;
}

// Whether the address rises with the counter. Where only the running kernel can tell, it is taken
// to, and that becomes a premise.
static bool find_direction(const Overlap *overlap, Footprint *footprint, const CountedLoops *loops,
                           const CountedLoop *counted, bool *rises) {
    Context *cx = overlap->cx;
    Polynomial slope;
    int64_t constant;
    if (!polynomial_split(cx, footprint->access.address.relative,
                          atom_variable(counted->counter.variable), &slope, NULL))
        return false;
    if (polynomial_is_constant(slope, &constant)) {
        *rises = constant >= 0;
        return constant > INT32_MIN && constant <= INT32_MAX;
    }
    const Type *type = type_basic(TYPE_INT);
    Atoms atoms = polynomial_atoms(cx, slope);
    FOR_EACH (atom, &atoms) {
        if (atom->kind == ATOM_VARIABLE && is_counter(loops, atom->symbol))
            return false;
        if (atom->kind != ATOM_QUERY && atom->node && type_bits(atom->node->type) == 64)
            type = type_basic(TYPE_LONG);
    }
    *rises = slope.terms[0].factor > 0;
    Node *steepness = polynomial_build(cx, polynomial_scale(cx, slope, *rises ? 1 : -1), type);
    if (!steepness || !polynomial_is_visible(cx, slope, overlap->region))
        return false;
    Node *positive = quote_expression(cx, "$1 > 0", steepness);
    bool is_implied = range_at(overlap->ranges, steepness, overlap->region).least >= 0;
    FOR_EACH (premise, &footprint->premises)
        is_implied |= node_equal(*premise, positive);
    if (!is_implied)
        guard_add(cx, &footprint->premises, quote_expression(cx, "$1 >= 0", steepness));
    return true;
}

static bool holds_before(const Overlap *overlap, const Node *loop, const Node *expression) {
    return expression &&
           (loop == overlap->region ||
            (effects_is_invariant(expression, overlap->region) && effects_is_harmless(expression)));
}

// Makes it a premise that the loop runs.
static bool enter(const Overlap *overlap, Footprint *footprint, const Node *loop) {
    Node *entry = guard_entry_test(overlap->cx, loop);
    if (!holds_before(overlap, loop, entry))
        return false;
    guard_add(overlap->cx, &footprint->premises, entry);
    return true;
}

// Writes the two ends of a loop in place of its counter.
static bool sweep(const Overlap *overlap, Footprint *footprint, const CountedLoops *loops,
                  const CountedLoop *counted) {
    Context *cx = overlap->cx;
    const Symbol *counter = counted->counter.variable;
    Node *first = guard_first_value(cx, counted);
    bool rises;
    if (!holds_before(overlap, counted->loop, first) ||
        !find_direction(overlap, footprint, loops, counted, &rises))
        return false;

    Node *last = exact_last_value(cx, counted);
    if (!footprint->is_certain) {
        if (!widens_exactly(footprint->first, counter) || !type_is_signed(counted->compared))
            return false;
        first = build_conversion(cx, type_basic(TYPE_LONG), first);
        last = build_conversion(cx, type_basic(TYPE_LONG), last ? last : counted->bound);
    }
    bool ascends = rises == (counted->counter.stride > 0);
    footprint->first = substitute_one(cx, footprint->first, counter, ascends ? first : last);
    footprint->last = substitute_one(cx, footprint->last, counter, ascends ? last : first);
    return true;
}

static Node *as_number(Context *cx, Node *pointer) {
    return quote_expression(cx, "(size_t)$1", node_clone(cx, pointer));
}

static const char *find_footprint(const Overlap *overlap, const Access *access,
                                  Footprint *footprint) {
    Context *cx = overlap->cx;
    const char *untold = string_format(cx, "the part of %s in use cannot be told beforehand",
                                       access_describe(cx, access));
    Node *pointer = access->length ? overlap_pointer(cx, access) : NULL;
    pointer = pointer ? substitute_locals(cx, pointer, overlap->region) : NULL;
    if (!pointer)
        return untold;
    *footprint = (Footprint){.access = *access, .first = pointer, .last = pointer};
    if (access->kind == ACCESS_VECTOR)
        footprint->last = build_binary(cx, OP_ADD, node_clone(cx, pointer),
                                       build_int(cx, type_width(access->type) - 1));

    CountedLoops loops = {0};
    const char *obstacle = find_loops(overlap, footprint, pointer, &loops);
    if (obstacle)
        return obstacle;
    // An index that may trap is evaluated only where the premises show that the original does so.
    bool is_entered = !node_is_loop(overlap->region) ||
                      (loops.count && VECTOR_LAST(&loops).loop == overlap->region);
    if (!depends_on_counters_alone(overlap, footprint, pointer, &loops) ||
        !((footprint->is_certain && is_entered) || effects_is_harmless(pointer)))
        return untold;
    // All loops first: a slope is a part of the index, and may trap as well.
    for (size_t i = loops.count; i-- > 0;)
        if (!enter(overlap, footprint, loops.items[i].loop))
            return untold;
    for (size_t i = loops.count; i-- > 0;)
        if (!sweep(overlap, footprint, &loops, &loops.items[i]))
            return untold;
    return NULL;
}

// Stretches the reach over a footprint that is a neighbour of those in it.
static bool extend(Reach *reach, const Footprint *footprint) {
    const Footprint *lowest = reach->lowest, *highest = reach->highest;
    int64_t from_lowest, from_highest;
    if (footprint->loop != lowest->loop || footprint->is_certain != lowest->is_certain ||
        !access_distance(&footprint->access, &lowest->access, &from_lowest) ||
        !access_distance(&footprint->access, &highest->access, &from_highest))
        return false;
    if (from_lowest < 0)
        reach->lowest = footprint;
    if (from_highest + footprint->access.length > highest->access.length)
        reach->highest = footprint;
    return true;
}

static bool extend_pair(Reach pair[2], const Footprint *left, const Footprint *right) {
    Reach extended[2] = {pair[0], pair[1]};
    if (!extend(&extended[0], left) || !extend(&extended[1], right))
        return false;
    pair[0] = extended[0];
    pair[1] = extended[1];
    return true;
}

const char *overlap_require(Overlap *overlap, const Access *left, const Access *right) {
    if (left->space != right->space)
        return "addresses of different spaces cannot be compared";
    Footprint *one = NEW(overlap->cx, Footprint), *other = NEW(overlap->cx, Footprint);
    const char *obstacle = find_footprint(overlap, left, one);
    obstacle = obstacle ? obstacle : find_footprint(overlap, right, other);
    if (obstacle)
        return obstacle;
    for (size_t i = 0; i < overlap->count; i++)
        if (extend_pair(overlap->pairs[i], one, other) ||
            extend_pair(overlap->pairs[i], other, one))
            return NULL;
    if (overlap->count == OVERLAP_MAX_PAIRS)
        return "there are too many pairs of pointers to test";
    Reach *pair = overlap->pairs[overlap->count++];
    pair[0] = (Reach){one, one};
    pair[1] = (Reach){other, other};
    return NULL;
}

static bool is_aligned_to_size(const Type *type) {
    return type_is_arithmetic(type_lane(type)) && !type->is_realigned && type_size(type) > 0;
}

// Numbers of one size are aligned alike, so they either coincide or lie apart.
static bool are_aligned_alike(const Node *one, const Node *other) {
    const Type *left = one->type->element, *right = other->type->element;
    return is_aligned_to_size(left) && is_aligned_to_size(right) &&
           type_size(left) == type_size(right);
}

static Node *build_below(Context *cx, Reach lower, Reach upper) {
    Node *last = lower.highest->last, *first = upper.lowest->first;
    if (are_aligned_alike(last, first))
        return build_binary(cx, OP_LESS, as_number(cx, last), as_number(cx, first));
    Node *end = quote_expression(cx, "$1 + 1", node_clone(cx, last));
    return build_binary(cx, OP_LESS_EQUAL, as_number(cx, end), as_number(cx, first));
}

static void add_premises(Context *cx, Guard *guard, Reach reach) {
    FOR_EACH (premise, &reach.lowest->premises)
        guard_add(cx, guard, *premise);
    FOR_EACH (premise, &reach.highest->premises)
        guard_add(cx, guard, *premise);
    Node *first = reach.lowest->first, *last = reach.highest->last;
    if (!reach.lowest->is_certain && !node_equal(first, last))
        guard_add(cx, guard,
                  build_binary(cx, OP_LESS_EQUAL, as_number(cx, first), as_number(cx, last)));
}

void overlap_guard(const Overlap *overlap, Guard *guard) {
    Context *cx = overlap->cx;
    for (size_t i = 0; i < overlap->count; i++) {
        add_premises(cx, guard, overlap->pairs[i][0]);
        add_premises(cx, guard, overlap->pairs[i][1]);
    }
    for (size_t i = 0; i < overlap->count; i++) {
        Reach one = overlap->pairs[i][0], other = overlap->pairs[i][1];
        guard_add(
            cx, guard,
            build_binary(cx, OP_OR, build_below(cx, one, other), build_below(cx, other, one)));
    }
}
