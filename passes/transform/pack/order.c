// The original runs lane by lane, and each lane row by row; the packed code runs row by row. That
// reverses some pairs of accesses, and no such pair may meet unless both are loads.
#include "passes/transform/pack/pack.h"

// One access of a row, on every lane.
typedef struct Column {
    size_t row;
    Access lanes[SIMD_MAX_LANES];
    const Access *source; // in a loop: the one access that stands for all of them
} Column;

typedef VECTOR(Column) Columns;

// All but the reads of private arrays that no pointer reaches, which no row can store to.
static Accesses reachable_accesses(Context *cx, const Node *root) {
    Accesses all = accesses_of(cx, root), reachable = {0};
    FOR_EACH (access, &all) {
        const Symbol *variable = effects_variable(access->node);
        if (!variable || effects_is_memory(variable))
            VECTOR_PUSH(cx, &reachable, *access);
    }
    return reachable;
}

// Substitution neither adds such an access nor removes one, so those of a row and its lanes pair
// up.
static void add_columns(const Packing *packing, size_t row, Columns *columns) {
    Context *cx = packing->cx;
    Accesses sources = reachable_accesses(cx, packing->rows.items[row].source);
    Accesses copies[SIMD_MAX_LANES] = {0};
    for (int lane = 0; lane < packing->width; lane++)
        copies[lane] = reachable_accesses(cx, packing->rows.items[row].assignments.at[lane]);
    for (size_t i = 0; i < sources.count; i++) {
        Column column = {.row = row, .source = &sources.items[i]};
        for (int lane = 0; lane < packing->width; lane++) {
            if (copies[lane].count != sources.count)
                context_fail(cx, node_location(cx, column.source->node),
                             "a packed trip lost an access");
            column.lanes[lane] = copies[lane].items[i];
        }
        VECTOR_PUSH(cx, columns, column);
    }
}

// Whether `late` comes after `early` in the original but not in the packed code, given that its
// lane is the later one.
static bool overtakes(const Column *late, const Column *early) {
    return late->row < early->row ||
           (late->row == early->row && early->source->writes && late != early);
}

static const char *keep_apart(Packing *packing, const Access *one, const Access *other) {
    Context *cx = packing->cx;
    const char *obstacle = overlap_require(&packing->overlap, one, other);
    if (!obstacle)
        return NULL;
    packing->needs_noalias = access_separate(&(Settings){.assume_noalias = true}, one, other);
    return string_format(cx, "%s may overlap %s, and %s", access_describe(cx, one),
                         access_describe(cx, other), obstacle);
}

static const char *dependence(Context *cx, const Access *access) {
    return string_format(cx, "one lane depends on another through %s", access_describe(cx, access));
}

static const char *check_columns(Packing *packing, const Column *early, const Column *late) {
    for (int first = 0; first < packing->width; first++) {
        for (int second = first + 1; second < packing->width; second++) {
            const Access *one = &early->lanes[first], *other = &late->lanes[second];
            if (!access_may_meet(packing->run->settings, one, other))
                continue;
            return access_distance(one, other, &(int64_t){0})
                       ? dependence(packing->cx, one)
                       : keep_apart(packing, early->source, late->source);
        }
    }
    return NULL;
}

static const char *check_trips(Packing *packing) {
    Columns columns = {0};
    for (size_t row = 0; row < packing->rows.count; row++)
        add_columns(packing, row, &columns);
    FOR_EACH (early, &columns) {
        FOR_EACH (late, &columns) {
            if (!(early->source->writes || late->source->writes) || !overtakes(late, early))
                continue;
            const char *obstacle = check_columns(packing, early, late);
            if (obstacle)
                return obstacle;
        }
    }
    return NULL;
}

// Each statement's store, against the loads of the statements after it.
static const char *check_statements(Packing *packing) {
    Context *cx = packing->cx;
    const Lanes *assignments = &packing->rows.items[0].assignments;
    for (int late = 1; late < packing->width; late++) {
        Accesses loads = accesses_of(cx, assignments->at[late]);
        for (int early = 0; early < late; early++) {
            Access store;
            access_of(cx, assignments->at[early]->children[LEFT], &store);
            FOR_EACH (load, &loads) {
                if (!load->reads || !access_may_meet(packing->run->settings, &store, load))
                    continue;
                const char *obstacle = access_distance(&store, load, &(int64_t){0})
                                           ? dependence(cx, &store)
                                           : keep_apart(packing, &store, load);
                if (obstacle)
                    return obstacle;
            }
        }
    }
    return NULL;
}

const char *order_check(Packing *packing) {
    return packing->loop ? check_trips(packing) : check_statements(packing);
}
