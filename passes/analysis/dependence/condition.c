// Addresses lie on a circle, on which two stretches are apart if each ends before the other starts.
// The distance between their starts may wrap just as addresses do, so only lengths and premises
// must be exact.
#include "passes/analysis/dependence/condition.h"

#include <stdlib.h>

#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"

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

Condition condition_create(Context *cx) {
    return (Condition){.premises = {cx, .may_limit = true}};
}

Condition condition_copy(const Condition *condition) {
    Condition copy = {.premises = bounds_copy(&condition->premises)};
    FOR_EACH (separation, &condition->separations)
        VECTOR_PUSH(copy.premises.cx, &copy.separations, *separation);
    return copy;
}

bool condition_assume(Condition *condition, const Facts *premises) {
    FOR_EACH (premise, premises)
        if (!bounds_require(&condition->premises, reduce(condition->premises.cx, *premise), NULL))
            return false;
    return true;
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

void condition_separate(Condition *condition, Footprint one, Footprint other) {
    FOR_EACH (separation, &condition->separations)
        if (absorb(separation, one, other) || absorb(separation, other, one))
            return;
    VECTOR_PUSH(condition->premises.cx, &condition->separations, (Separation){one, other});
}

// ---- Writing ----

static Node *write_base(Context *cx, Atom base) {
    Node *node =
        base.kind == ATOM_BASE ? build_reference(cx, base.symbol) : node_clone(cx, base.node);
    return quote_expression(cx, expression_is_address(node) ? "(size_t)$1" : "(size_t)&$1", node);
}

// That `later` starts no sooner than `earlier` ends, going round from the start of `earlier`.
static bool require_gap(Bounds *bounds, Footprint earlier, Footprint later) {
    Context *cx = bounds->cx;
    const Polynomial shift = polynomial_subtract(cx, later.start, earlier.start);
    const bool is_back = (shift.count ? shift.terms[0].factor : shift.constant) < 0;
    Node *offset = bounds_build_offset(cx, polynomial_scale(cx, shift, is_back ? -1 : 1));
    // A length that is not positive belongs to an access that is never made.
    const Polynomial shortfall = polynomial_subtract(cx, earlier.start, earlier.end);
    Node *length = bounds_build_length(bounds, polynomial_scale(cx, reduce(cx, shortfall), -1));
    if (!offset || !length)
        return false;

    Node *gap =
        build_binary(cx, OP_SUBTRACT, write_base(cx, later.base), write_base(cx, earlier.base));
    if (!polynomial_equal(shift, polynomial_constant(0)))
        gap = build_binary(cx, is_back ? OP_SUBTRACT : OP_ADD, gap, offset);
    if (common_factor(shortfall) > 1)
        gap = build_binary(cx, OP_DIVIDE, gap, build_int(cx, common_factor(shortfall)));
    bounds_require_test(bounds, build_binary(cx, OP_GREATER_EQUAL, gap, length));
    return true;
}

static bool require_separation(Bounds *bounds, Footprint one, Footprint other) {
    Context *cx = bounds->cx;
    if (!atom_equal(&one.base, &other.base))
        return require_gap(bounds, one, other) && require_gap(bounds, other, one);
    const Polynomial gaps[2] = {polynomial_subtract(cx, other.start, one.end),
                                polynomial_subtract(cx, one.start, other.end)};
    Node *either = NULL;
    for (int i = 0; i < 2; i++) {
        if (polynomial_range(cx, gaps[i], NULL, NULL).most < 0)
            continue;
        Node *test = bounds_build_comparison(bounds, reduce(cx, gaps[i]));
        if (!test)
            return false;
        either = either ? build_binary(cx, OP_OR, either, test) : test;
    }
    if (either)
        bounds_require_test(bounds, either);
    return either;
}

bool condition_build(const Condition *condition, Node **test) {
    Bounds bounds = bounds_copy(&condition->premises);
    FOR_EACH (separation, &condition->separations)
        if (!require_separation(&bounds, separation->one, separation->other))
            return false;
    *test = bounds_build(&bounds);
    return true;
}
