// The axes along which a group takes a block of points, and the guards that only shorten a block.
#include "passes/transform/tile/tiling.h"

const Axis *tiling_axis(const Tiling *tiling, Coordinate coordinate) {
    for (int i = 0; i < tiling->rank; i++)
        if (tiling->axes[i].coordinate == coordinate)
            return &tiling->axes[i];
    return NULL;
}

Variation tiling_variation(const Tiling *tiling) {
    Variation variation = 0;
    for (int i = 0; i < tiling->rank; i++)
        variation |= variation_along(tiling->axes[i].coordinate);
    return variation;
}

// ---- Guards ----

// The dimension whose id the expression is, in a type that holds any id; else -1.
static int plain_id(const Node *expression) {
    const Node *bare = node_strip(expression);
    const Symbol *symbol = expression_symbol(bare);
    if (!type_is_integer(bare->type) || type_bits(bare->type) < 32 || bare->type->is_enum)
        return -1;
    if (bare->kind == NODE_CAST)
        return plain_id(bare->children[CAST_OPERAND]);
    if (symbol && effects_sole_value(symbol))
        return plain_id(effects_sole_value(symbol));
    return query_of(bare).kind == QUERY_GLOBAL_ID ? query_of(bare).dimension : -1;
}

bool tiling_is_common(const Tiling *tiling, const Node *expression) {
    return !(nest_variation(&tiling->nest, expression) & tiling_variation(tiling));
}

bool tiling_upper_bound(const Tiling *tiling, const Node *term, UpperBound *result) {
    if (!expression_is_comparison(term) || term->op == OP_EQUAL || term->op == OP_NOT_EQUAL)
        return false;
    const bool is_mirrored = term->op == OP_GREATER || term->op == OP_GREATER_EQUAL;
    const Node *id = term->children[is_mirrored], *limit = term->children[!is_mirrored];
    *result =
        (UpperBound){plain_id(id), id, is_mirrored ? operator_mirror(term->op) : term->op, limit};
    return result->dimension >= 0 && tiling_axis(tiling, (Coordinate)result->dimension) &&
           type_is_integer(limit->type) && !limit->type->is_enum && tiling_is_common(tiling, limit);
}

bool tiling_is_rectangular(const Tiling *tiling) {
    UpperBound upper;
    FOR_EACH (guard, &tiling->nest.guards)
        FOR_EACH (term, guard)
            if (!tiling_is_common(tiling, *term) && !tiling_upper_bound(tiling, *term, &upper))
                return false;
    return true;
}

// ---- Choosing the axes ----

// Whether some stage streams an operand that varies with `along`, and with none of `shared`.
static bool has_stream(const Tiling *tiling, Coordinate along, Variation shared) {
    const Variation wanted = variation_along(along) | variation_along(COORDINATE_TRIP);
    FOR_EACH (stage, &tiling->stages)
        FOR_EACH (operand, &stage->operands)
            if (operand->lvalue && (operand->variation & (wanted | shared)) == wanted)
                return true;
    return false;
}

// How much the accesses outside tiles want neighbouring work-items along the coordinate.
static int contiguity(const Tiling *tiling, Coordinate coordinate) {
    enum { STORE_WEIGHT = 16 }; // a scattered load can be tiled
    int weight = 0;
    FOR_EACH (statement, &tiling->nest.statements) {
        const Accesses accesses = accesses_of(tiling->nest.cx, *statement);
        FOR_EACH (access, &accesses)
            if (access->space != SPACE_PRIVATE &&
                access_follows(&tiling->nest, access, coordinate, NULL))
                weight += access->writes ? STORE_WEIGHT : 1;
    }
    return weight;
}

static bool is_worth_pairing(const Tiling *tiling, Coordinate one, Coordinate other) {
    if (!tiling->stages.count)
        return contiguity(tiling, one) && contiguity(tiling, other);
    return has_stream(tiling, one, variation_along(other)) &&
           has_stream(tiling, other, variation_along(one));
}

static void set_axes(Tiling *tiling, Coordinate one, Coordinate other) {
    const bool is_turned = contiguity(tiling, other) > contiguity(tiling, one);
    tiling->rank = 2;
    tiling->axes[is_turned].coordinate = one;
    tiling->axes[!is_turned].coordinate = other;
}

void tiling_choose_axes(Tiling *tiling) {
    if (tiling->nest.spread.loop) {
        Coordinate partner = COORDINATE_X;
        for (Coordinate one = COORDINATE_Z; one > COORDINATE_X; one--)
            partner = is_worth_pairing(tiling, one, COORDINATE_SPREAD) ? one : partner;
        set_axes(tiling, COORDINATE_SPREAD, partner);
        return;
    }
    for (Coordinate other = COORDINATE_Y; other <= COORDINATE_Z; other++) {
        for (Coordinate one = COORDINATE_X; one < other; one++) {
            if (is_worth_pairing(tiling, one, other)) {
                set_axes(tiling, one, other);
                return;
            }
        }
    }
    tiling->rank = 1;
    tiling->axes[0].coordinate = COORDINATE_X;
    for (int dimension = GROUP_DIMENSIONS; dimension--;)
        if (tiling->stages.count ? has_stream(tiling, (Coordinate)dimension, 0)
                                 : contiguity(tiling, (Coordinate)dimension) > 0)
            tiling->axes[0].coordinate = (Coordinate)dimension;
}
