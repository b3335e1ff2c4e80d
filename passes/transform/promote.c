// promote: keeps a cell of memory in a variable while a loop runs (scalar promotion).
//
//     for (int k = 0; k < n; k++)        if (n > 0) {
//         c[i] += a[k];             =>       float c_sum = c[i];
//                                            for (int k = 0; k < n; k++)
//                                                c_sum += a[k];
//                                            c[i] = c_sum;
//                                        }
//
// It is legal where
//   - the cell's address does not change in the loop;
//   - nothing in the loop synchronizes with other work-items or is volatile, and no jump enters it;
//   - nothing else in the loop touches the cell, unless both only read. Where that is not proven,
//     it is tested at run time, and the original loop remains for when the test fails;
//   - the original surely loads the cell, and surely stores it if it ever does: on the first trip,
//     or just before the loop. Otherwise the new load could fault, and the new store could race.
#include "passes/analysis/dependence.h"
#include "passes/analysis/range.h"
#include "passes/rewrite/cells.h"
#include "passes/rewrite/guard.h"
#include "passes/rewrite/substitute.h"
#include "passes/rewrite/version.h"

enum {
    MAX_ACCESSES = 512, // in one loop
    MAX_CELLS = 32,
    MAX_RETYPED = 1 << 20, // nodes: each rewritten loop has the whole function typed again
    MAX_LOOKBACK = 8,      // statements searched for an access before the loop
};

typedef struct Promotion {
    PassRun *run;
    Context *cx;
    Node *loop;
    Effects effects;
    Accesses accesses;
    Cells cells; // those that passed the checks
    Ranges *ranges;
    Dependences *dependences;
    bool needs_entry_test;
} Promotion;

// ---- Find ----

static bool is_same_cell(Context *cx, const Cell *cell, const Access *access, const Node *lvalue) {
    const Access *known = &cell->accesses.items[0];
    return node_equal(cell->lvalue, lvalue) ||
           (access_coincide(cx, known, access) && !known->address.is_inside &&
            !access->address.is_inside && type_equal(known->type, access->type));
}

// The access as it can be written before the loop; NULL if it is no candidate.
static Node *invariant_lvalue(const Promotion *promotion, const Access *access) {
    if (access->kind != ACCESS_LVALUE || access->space == SPACE_PRIVATE ||
        !type_is_arithmetic(type_lane(access->type)) || access->type->is_enum ||
        (access->space == SPACE_CONSTANT && access->node->kind == NODE_NAME))
        return NULL;
    Node *lvalue = substitute_locals(promotion->cx, access->node, promotion->loop);
    return lvalue && address_is_invariant(lvalue, promotion->loop) ? lvalue : NULL;
}

static Cells find_cells(const Promotion *promotion) {
    Cells cells = {0};
    FOR_EACH (access, &promotion->accesses) {
        Node *lvalue = invariant_lvalue(promotion, access);
        if (!lvalue)
            continue;
        size_t i = 0;
        while (i < cells.count && !is_same_cell(promotion->cx, &cells.items[i], access, lvalue))
            i++;
        if (i == MAX_CELLS)
            continue;
        if (i == cells.count)
            VECTOR_PUSH(promotion->cx, &cells, (Cell){.lvalue = lvalue});
        VECTOR_PUSH(promotion->cx, &cells.items[i].accesses, *access);
        cells.items[i].is_written |= access->writes;
    }
    return cells;
}

// ---- Check ----

static bool vouches_for(const Cell *cell, const Access *access) {
    return access->writes || !cell->is_written;
}

static bool is_surely_accessed(Context *cx, const Cell *cell, const Node *statement) {
    FOR_EACH (access, &cell->accesses)
        if (vouches_for(cell, access) && node_contains(statement, access->node) &&
            loop_always_reaches(cx, statement, access->node))
            return true;
    return false;
}

static bool is_accessed_before(Context *cx, const Cell *cell, const Node *loop) {
    if (loop->parent->kind != NODE_BLOCK)
        return false;
    uint32_t index = node_index(loop);
    for (uint32_t back = 1; back <= index && back <= MAX_LOOKBACK; back++) {
        const Node *statement = loop->parent->children[index - back];
        if (effects_of(statement) & (EFFECTS_SYNCHRONIZE | EFFECTS_ENTRY) ||
            !address_is_invariant(cell->lvalue, statement))
            return false;
        Accesses accesses = accesses_of(cx, statement);
        FOR_EACH (access, &accesses)
            if (vouches_for(cell, access) && node_equal(access->node, cell->lvalue) &&
                effects_names_reach(cx, access->node, loop) &&
                loop_always_reaches(cx, statement, access->node))
                return true;
    }
    return false;
}

static const char *check_certain(Promotion *promotion, const Cell *cell) {
    Context *cx = promotion->cx;
    const Node *loop = promotion->loop;
    if (is_surely_accessed(cx, cell, loop) || is_accessed_before(cx, cell, loop))
        return NULL;
    if (!is_surely_accessed(cx, cell, loop_body(loop)))
        return cell->is_written ? "the loop does not always store to it, so a store after the loop "
                                  "could race with another work-item"
                                : "the loop does not always read it, so a read before the loop "
                                  "could be out of bounds";
    Node *entry = guard_entry_test(cx, loop);
    if (!entry)
        return "whether the loop runs at all cannot be tested ahead of it";
    promotion->needs_entry_test = range_at(promotion->ranges, entry, loop).least <= 0;
    return NULL;
}

static const char *check_loop(const Promotion *promotion, const Cell *cell) {
    Effects forbidden = EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE | EFFECTS_ENTRY |
                        (cell->is_written ? EFFECT_GOTO : 0);
    if (promotion->effects & forbidden)
        return string_format(promotion->cx, "the loop holds %s",
                             effects_describe(promotion->effects & forbidden));
    Nodes returns =
        cell->is_written ? node_collect(promotion->cx, promotion->loop, NODE_RETURN) : (Nodes){0};
    FOR_EACH (jump, &returns)
        if (!effects_is_pure(node_child_from(*jump, 0)))
            return "the loop returns a value that has side effects";
    return NULL;
}

static bool belongs_to(const Cell *cell, const Access *access) {
    FOR_EACH (own, &cell->accesses)
        if (own->node == access->node)
            return true;
    return false;
}

// Sets `flag` if an option would have done.
static const char *check_alone(Promotion *promotion, const Cell *cell, const char **flag) {
    const Access *own = &cell->accesses.items[0];
    FOR_EACH (other, &promotion->accesses) {
        if ((!cell->is_written && !other->writes) || belongs_to(cell, other))
            continue;
        const Dependence dependence =
            dependence_on_cell(promotion->dependences, promotion->loop, own, other);
        if (dependence.verdict == DEPENDENCE_PERHAPS) {
            *flag = dependence.remedy;
            return dependence.reason;
        }
    }
    return NULL;
}

// Drivers hoist a load themselves, unless a store is in the way.
static bool is_worth_a_look(const Promotion *promotion, const Cell *cell) {
    const PassRun *run = promotion->run;
    return step_integer(run->step, "loads") || cell->is_written ||
           (run->settings->assume_noalias &&
            promotion->effects & effects_writing(cell->accesses.items[0].space));
}

static const char *check_versioning(const Promotion *promotion) {
    if (!dependences_need_test(promotion->dependences))
        return NULL;
    Stretch stretch = {promotion->loop, promotion->loop};
    const char *obstacle =
        version_obstacle(promotion->run, stretch, dependences_test(promotion->dependences));
    const int64_t fewest = step_integer(promotion->run->step, "trips");
    CountedLoop counted;
    if (obstacle || !fewest || loop_analyze(promotion->cx, promotion->loop, &counted))
        return obstacle;
    int64_t trips = loop_trip_count(&counted);
    return trips >= 0 && trips < fewest ? "the loop is too short to repay a test for overlap"
                                        : NULL;
}

static bool is_only_in_inner_loops(const Cell *cell, const Node *loop) {
    FOR_EACH (access, &cell->accesses)
        if (node_enclosing_loop(access->node) == loop)
            return false;
    return true;
}

static void consider(Promotion *promotion, const Cell *cell) {
    Promotion trial = *promotion;
    trial.dependences = dependences_copy(promotion->dependences);
    const char *flag = NULL;
    const char *refusal = check_loop(&trial, cell);
    refusal = refusal ? refusal : check_certain(&trial, cell);
    refusal = refusal ? refusal : check_alone(&trial, cell, &flag);
    refusal = refusal ? refusal : check_versioning(&trial);
    if (!refusal) {
        *promotion = trial;
        VECTOR_PUSH(promotion->cx, &promotion->cells, *cell);
        return;
    }
    if (is_only_in_inner_loops(cell, promotion->loop))
        return; // they get their own chance
    const Access *access = &cell->accesses.items[0];
    pass_needs_flag(promotion->run, access->node, flag, "%s stays in memory: %s",
                    access_describe(promotion->cx, access), refusal);
}

// ---- Rewrite ----

static Name *variable_name(PassRun *run, const Cell *cell) {
    const Symbol *named = access_variable(&cell->accesses.items[0]);
    bool is_sum = false;
    FOR_EACH (access, &cell->accesses)
        is_sum |= access->writes && node_user(access->node)->op == OP_ADD;
    return pass_fresh_name(run, string_format(run->cx, "%s_%s", named ? named->name->text : "cell",
                                              is_sum ? "sum" : "value"));
}

// Moves the promotion into a copy of the loop that runs only if the test holds.
static void version_loop(Promotion *promotion, Node *test) {
    Nodes tracked = {0};
    FOR_EACH (cell, &promotion->cells)
        FOR_EACH (access, &cell->accesses)
            VECTOR_PUSH(promotion->cx, &tracked, access->node);
    VECTOR_PUSH(promotion->cx, &tracked, promotion->loop);
    version_split(promotion->run, (Stretch){promotion->loop, promotion->loop}, test, &tracked);
    size_t next = 0;
    FOR_EACH (cell, &promotion->cells)
        FOR_EACH (access, &cell->accesses)
            access->node = tracked.items[next++];
    promotion->loop = tracked.items[next];
}

// What a loop of no trips still does: its first clause, if that can be noticed. Else NULL.
static Node *build_idle_loop(Context *cx, const Node *loop) {
    Node *init = loop_init(loop);
    return effects_is_pure(init) ? NULL : build_block(cx, &(Nodes){&init, 1, 0});
}

// Returns the loop in its new place.
static Node *rewrite(Promotion *promotion) {
    Context *cx = promotion->cx;
    Guard guard = {0};
    if (promotion->needs_entry_test)
        guard_add(cx, &guard, guard_entry_test(cx, promotion->loop));
    const bool is_versioned = dependences_need_test(promotion->dependences);
    if (is_versioned)
        guard_add(cx, &guard, dependences_test(promotion->dependences));
    Node *test = guard_build(cx, &guard);
    if (is_versioned) {
        version_loop(promotion, test);
        test = NULL;
    }
    Node *idle = build_idle_loop(cx, promotion->loop);
    FOR_EACH (cell, &promotion->cells)
        cell->name = variable_name(promotion->run, cell);
    const Transfers transfers = cells_replace(cx, &promotion->cells, promotion->loop, NULL);
    Node *loop = promotion->loop;
    if (test) {
        Node *choice = edit_replace(cx, loop, quote_statement(cx, "if ($1) { $2 }", test, loop));
        if (idle)
            edit_set_child(cx, choice, IF_ELSE, idle);
        loop = choice->children[IF_THEN]->children[0];
    }
    cells_insert_transfers(cx, &transfers, loop);
    return loop;
}

static void report(const Promotion *promotion) {
    FOR_EACH (cell, &promotion->cells) {
        const Access *access = &cell->accesses.items[0];
        pass_applied(
            promotion->run, access->node, "%s is %s%s", access_describe(promotion->cx, access),
            cell->is_written ? "kept in a variable during the loop"
                             : "loaded once, before the loop",
            dependences_need_test(promotion->dependences) ? ", under a test for overlap" : "");
    }
}

// Returns the loop in its new place, or NULL if it stays as it is.
static Node *promote_in(PassRun *run, Node *loop) {
    Context *cx = run->cx;
    Promotion promotion = {run,
                           cx,
                           loop,
                           effects_of(loop),
                           accesses_of(cx, loop),
                           .ranges = ranges_create(cx, run->function),
                           .dependences = dependences_create(cx, run->settings, loop, TEST_ITEM)};
    dependences_tell_lanes_apart(promotion.dependences);
    if (promotion.accesses.count > MAX_ACCESSES) {
        if (pass_selects(run, loop))
            pass_declined(run, loop, "the loop makes more than %d accesses", MAX_ACCESSES);
        return NULL;
    }
    Cells cells = find_cells(&promotion);
    if (!cells.count || !pass_selects(run, loop))
        return NULL;
    FOR_EACH (cell, &cells)
        if (is_worth_a_look(&promotion, cell))
            consider(&promotion, cell);
    if (!promotion.cells.count)
        return NULL;
    report(&promotion);
    return rewrite(&promotion);
}

static void run_promote(PassRun *run) {
    Node *function = run->function;
    size_t retyped = 0;
    for (Node *node = function; node;) {
        if (node->flags & NODE_FALLBACK) {
            node = node_skip(function, node);
            continue;
        }
        if (loop_repeats(node) && retyped > MAX_RETYPED) {
            pass_declined(run, node, "the function is too long to rewrite more of its loops");
            return;
        }
        Node *loop = loop_repeats(node) ? promote_in(run, node) : NULL;
        if (loop) {
            retyped += node_size(function);
            pass_refresh(run);
        }
        node = node_next(function, loop ? loop : node);
    }
}

const Pass pass_promote = {
    .name = "promote",
    .summary = "keeps accumulators and invariant loads in registers",
    .run = run_promote,
    .keys = {{"loads", "0 leaves cells that are only read to the driver, where it can hoist them",
              KEY_INTEGER, 0, 1, 1},
             {"trips", "the fewest trips for which a test for overlap is added", KEY_INTEGER, 0,
              1024, 0}},
};
