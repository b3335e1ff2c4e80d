// Chooses the axes of a block, and where each operand is kept: in a tile, in a register, or in
// memory as before. An access that moves must not meet another of its own point. It cannot meet one
// of another work-item, since the kernel has no races.
#include <stdlib.h>

#include "passes/rewrite/guard.h"
#include "passes/rewrite/substitute.h"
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

static void require_terms(Tiling *tiling, Node *test) {
    if (!node_is_binary(node_strip(test), OP_AND)) {
        guard_add(tiling->nest.cx, &tiling->requirements, test);
        return;
    }
    require_terms(tiling, node_strip(test)->children[LEFT]);
    require_terms(tiling, node_strip(test)->children[RIGHT]);
}

void tiling_require_tests(Tiling *tiling) {
    Node *test = dependences_test(tiling->dependences);
    tiling->tests_overlap |= test != NULL;
    if (test)
        require_terms(tiling, test);
}

static bool may_store_to_preamble(const Nest *nest) {
    const Accesses all = accesses_of(nest->cx, nest->run->function->children[FUNCTION_BODY]);
    FOR_EACH (statement, &nest->preamble) {
        const Accesses loads = accesses_of(nest->cx, *statement);
        FOR_EACH (load, &loads)
            FOR_EACH (store, &all)
                if (store->writes && !access_separate(nest->run->settings, load, store))
                    return true;
    }
    return false;
}

// Every new work-item repeats the preamble's loads. A store to one of those cells would have been a
// race, but for a work-item that is alone in its launch.
void tiling_require_company(Tiling *tiling) {
    Context *cx = tiling->nest.cx;
    if (may_store_to_preamble(&tiling->nest))
        guard_add(cx, &tiling->requirements,
                  quote_expression(
                      cx, "get_global_size(0) * get_global_size(1) * get_global_size(2) > 1"));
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

// ---- The loop that is spread ----

static bool decline_spread(Tiling *tiling, Dependence dependence) {
    PassRun *run = tiling->nest.run;
    const Node *loop = tiling->nest.spread.loop;
    return dependence.noalias_would_do
               ? pass_needs_flag(run, loop, "--assume noalias",
                                 "the loop's trips may not be independent: %s", dependence.reason)
               : pass_declined(run, loop, "the loop's trips may not be independent: %s",
                               dependence.reason);
}

static bool check_apart_from_loop(Tiling *tiling, const Node *statement) {
    Context *cx = tiling->nest.cx;
    const Accesses around = accesses_of(cx, statement);
    const Accesses inside = accesses_of(cx, tiling->nest.spread.loop);
    FOR_EACH (one, &around) {
        FOR_EACH (other, &inside) {
            if (!one->writes && !other->writes)
                continue;
            if (one->space == SPACE_PRIVATE && !other->writes)
                continue; // it is repeated along with the trip
            const Dependence dependence = dependence_in_item(tiling->dependences, one, other);
            if (dependence.verdict == DEPENDENCE_PERHAPS)
                return decline_spread(tiling, dependence);
        }
    }
    return true;
}

bool tiling_check_spread(Tiling *tiling) {
    const Nest *nest = &tiling->nest;
    const Dependence carried = dependence_carried(tiling->dependences, nest->spread.loop);
    if (carried.verdict == DEPENDENCE_PERHAPS)
        return decline_spread(tiling, carried);
    for (size_t i = 0; i < nest->outer_count; i++)
        if (!check_apart_from_loop(tiling, nest->statements.items[i]))
            return false;
    FOR_EACH (statement, &nest->once)
        if (!check_apart_from_loop(tiling, *statement))
            return false;
    return true;
}

// ---- Axes ----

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

// ---- Operands ----

static void place_in_tile(Operand *operand, Coordinate major, Coordinate minor) {
    operand->placement = IN_TILE;
    operand->major = major;
    operand->minor = minor;
}

static void place_in_loop(const Tiling *tiling, const Stage *stage, Operand *operand) {
    const Access *access = &operand->accesses.items[0];
    const Variation along = operand->variation & tiling_variation(tiling);
    const bool is_own = along == tiling_variation(tiling);
    const Coordinate axis = along & variation_along(tiling->axes[0].coordinate)
                                ? tiling->axes[0].coordinate
                            : along ? tiling->axes[1].coordinate
                                    : COORDINATE_NONE;
    if (!(operand->variation & variation_along(COORDINATE_TRIP))) {
        if (!operand->is_written && !is_own && tiling->rank == 2)
            place_in_tile(operand, COORDINATE_NONE, along ? axis : COORDINATE_TRIP);
        else if (operand_cell_outside(tiling->nest.cx, operand, stage->counted.loop))
            operand->placement = IN_REGISTER;
    } else if (is_own ? tiling->rank == 1 : !operand->is_written) {
        if (!along || (access_follows(&tiling->nest, access, COORDINATE_TRIP, stage) &&
                       !access_follows(&tiling->nest, access, axis, stage)))
            place_in_tile(operand, axis, COORDINATE_TRIP);
        else
            place_in_tile(operand, COORDINATE_TRIP, axis);
    }
}

static void place_transposed(const Tiling *tiling, const Stage *stage, Operand *operand) {
    const Access *access = &operand->accesses.items[0];
    const Coordinate fast = tiling->axes[0].coordinate, slow = tiling->axes[1].coordinate;
    if (!operand->is_written && operand->variation & variation_along(fast) &&
        access_follows(&tiling->nest, access, slow, stage) &&
        !access_follows(&tiling->nest, access, fast, stage))
        place_in_tile(operand, fast, slow);
}

// Without a loop, a load only moves ahead, so only the stores before it matter.
static bool precedes_stores(const Tiling *tiling, const Operand *loaded, const Operand *stored) {
    size_t left = loaded->accesses.count;
    FOR_EACH (statement, &tiling->nest.statements) {
        FOR_EACH (load, &loaded->accesses)
            left -= node_contains(*statement, load->node);
        FOR_EACH (store, &stored->accesses)
            if (store->writes && node_contains(*statement, store->node) &&
                (left || expression_store_statement(store->node) != *statement))
                return false;
    }
    return true;
}

// A load may move ahead, and a store may be put off, unless the load is to see what was stored.
static bool loads_before_store(Dependences *dependences, const Stage *stage, const Operand *loaded,
                               const Operand *stored) {
    const Access *load = &loaded->accesses.items[0], *store = &stored->accesses.items[0];
    int64_t distance;
    return !loaded->is_written && loaded->lvalue && stored->lvalue &&
           loaded->placement != IN_REGISTER && stored->placement != IN_REGISTER &&
           type_equal(loaded->type, stored->type) && load->length == 1 &&
           access_distance(load, store, &distance) && distance != 0 &&
           llabs(distance) <= INT32_MAX / type_size(loaded->type) && // so no wrap undoes it
           dependence_across_trips(dependences, stage->counted.loop, store, load, 0).verdict !=
               DEPENDENCE_PERHAPS;
}

static Dependence conflict(const Tiling *tiling, Dependences *dependences, const Stage *stage,
                           const Operand *moved, const Operand *other) {
    const Access *access = &moved->accesses.items[0];
    const Dependence none = {DEPENDENCE_NONE};
    if (moved->placement == IN_MEMORY || (!moved->is_written && !other->is_written))
        return none;
    if (moved == other)
        return moved->placement == IN_TILE
                   ? dependence_across_trips(dependences, stage->counted.loop, access, access, 0)
                   : none;
    if (stage->counted.loop ? loads_before_store(dependences, stage, moved, other) ||
                                  loads_before_store(dependences, stage, other, moved)
                            : precedes_stores(tiling, moved, other))
        return none;
    FOR_EACH (own, &moved->accesses) {
        FOR_EACH (foreign, &other->accesses) {
            const Dependence dependence = dependence_in_item(dependences, own, foreign);
            if (dependence.verdict == DEPENDENCE_PERHAPS)
                return dependence;
        }
    }
    return none;
}

// Leaves the operand in memory unless it is known to meet no other. Returns why, or NULL.
static const char *check_operand(Tiling *tiling, const Stage *stage, Operand *operand) {
    Dependences *trial = dependences_copy(tiling->dependences);
    FOR_EACH (other, &stage->operands) {
        const Dependence dependence = conflict(tiling, trial, stage, operand, other);
        if (dependence.verdict != DEPENDENCE_PERHAPS)
            continue;
        operand->placement = IN_MEMORY;
        return remark_refusal(
            tiling->nest.cx,
            string_format(tiling->nest.cx, "%s cannot pass through a tile: %s",
                          access_describe(tiling->nest.cx, &operand->accesses.items[0]),
                          dependence.reason),
            dependence.noalias_would_do ? "--assume noalias" : NULL);
    }
    tiling->dependences = trial;
    return NULL;
}

static bool has_tile(const Stage *stage) {
    FOR_EACH (operand, &stage->operands)
        if (operand->placement == IN_TILE &&
            (!stage->counted.loop || operand->variation & variation_along(COORDINATE_TRIP)))
            return true;
    return false;
}

const char *tiling_place_operands(Tiling *tiling) {
    const Nest *nest = &tiling->nest;
    if (!tiling->stages.count && tiling->rank == 2) {
        const Stage straight = {.operands =
                                    operands_of(nest, nest->run->function, &nest->statements)};
        VECTOR_PUSH(nest->cx, &tiling->stages, straight);
    }
    const char *obstacle = NULL;
    size_t kept = 0;
    FOR_EACH (stage, &tiling->stages) {
        Dependences *before = tiling->dependences;
        FOR_EACH (operand, &stage->operands) {
            if (operand->lvalue)
                (stage->counted.loop ? place_in_loop : place_transposed)(tiling, stage, operand);
        }
        FOR_EACH (operand, &stage->operands) {
            const char *refusal = check_operand(tiling, stage, operand);
            obstacle = refusal ? refusal : obstacle;
        }
        stage->speculates = stage->counted.loop && stage_can_speculate(tiling, stage);
        if (has_tile(stage))
            tiling->stages.items[kept++] = *stage;
        else
            tiling->dependences = before;
    }
    tiling->stages.count = kept;
    return obstacle;
}
