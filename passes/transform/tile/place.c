// Chooses where each operand is kept: in a tile, in a register, or in memory as before. An access
// that moves must not meet another of its own point. It cannot meet one of another work-item, since
// the kernel has no races.
#include <stdlib.h>

#include "passes/transform/tile/tiling.h"

// ---- Choose ----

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

// ---- Check ----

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
            dependence.remedy);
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
