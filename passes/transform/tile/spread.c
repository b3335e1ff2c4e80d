// Loop parallelization: finds the loop whose trips are to be points, and checks that no two of them
// meet in memory, nor one of them and the code around the loop. nest.c checks the variables.
#include <stdlib.h>

#include "passes/analysis/stride.h"
#include "passes/transform/tile/tiling.h"

enum { MAX_START_STRIDE = 64 };

// The loop on the line that was asked for, else the largest that stores anything.
static Node *find_loop(const Nest *nest, uint32_t line) {
    Node *found = NULL;
    FOR_EACH (statement, &nest->statements) {
        if (!loop_repeats(*statement) ||
            (line ? source_position(nest->cx, node_location(nest->cx, *statement)).line != line
                  : !(effects_of(*statement) & EFFECT_WRITES_GLOBAL)))
            continue;
        if (!found || node_size(*statement) > node_size(found))
            found = *statement;
    }
    return found;
}

static bool decline(const Nest *nest, Dependence dependence) {
    return pass_needs_flag(nest->run, nest->spread.loop, dependence.remedy,
                           "the loop's trips may not be independent: %s", dependence.reason);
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
                return decline(&tiling->nest, dependence);
        }
    }
    return true;
}

static bool check_independent(Tiling *tiling) {
    const Nest *nest = &tiling->nest;
    const Dependence carried = dependence_carried(tiling->dependences, nest->spread.loop);
    if (carried.verdict == DEPENDENCE_PERHAPS)
        return decline(nest, carried);
    for (size_t i = 0; i < nest->outer_count; i++)
        if (!check_apart_from_loop(tiling, nest->statements.items[i]))
            return false;
    FOR_EACH (statement, &nest->once)
        if (!check_apart_from_loop(tiling, *statement))
            return false;
    return true;
}

// A block walks from the least start of its work-items to the greatest bound, gaps included.
static bool check_ranges_are_close(const Nest *nest) {
    Context *cx = nest->cx;
    const CountedLoop *loop = &nest->spread;
    const Node *function = nest->run->function, *start = loop->counter.start;
    const Uniformity *uniformity = uniformity_analyze(cx, function);
    Strides *strides = strides_create(cx, function, uniformity);
    const Polynomial length =
        polynomial_subtract(cx, affine_of(cx, loop->bound).value, affine_of(cx, start).value);
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        if (!(uniformity_of(uniformity, start) & uniformity_of(uniformity, loop->bound) & 1U << d))
            continue;
        const Polynomial step = stride_of(strides, start, start->type, d).step;
        int64_t amount;
        if (polynomial_is_constant(step, &amount) && llabs(amount) <= MAX_START_STRIDE)
            continue;
        if (!step.is_valid || !polynomial_equal(step, length))
            return pass_declined(nest->run, loop->loop,
                                 "the loop's ranges in neighbouring work-items may lie far apart");
    }
    return true;
}

bool tiling_spread(Tiling *tiling, uint32_t line) {
    PassRun *run = tiling->nest.run;
    Node *loop = find_loop(&tiling->nest, line);
    if (!loop)
        return pass_declined(
            run, run->function,
            "there is no loop to spread that stores, and that every work-item reaches");
    return nest_read(run, loop, &tiling->nest) && check_ranges_are_close(&tiling->nest) &&
           check_independent(tiling);
}
