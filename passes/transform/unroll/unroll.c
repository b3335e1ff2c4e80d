// unroll: copies a loop's body once for each trip, or several times a trip.
//
//     for (int j = 0; j < 3; j++)        sum += a[i];
//         sum += a[i + j];          =>   sum += a[i + 1];
//                                        sum += a[i + 2];
//
// It is legal for a counted loop (see analysis/loop.h) whose body can be repeated: it holds no
// label, no case of an outer switch and no static variable. The copies run in the order of the
// trips, so what they do, barriers included, does not matter.
//
// Nests are unrolled from the outside in, with folding between the rounds, since the bounds of an
// inner loop may become constant only then. The loops that remain are unrolled by a factor, where
// the `factor` key or a hint asks for it.
#include "passes/transform/unroll/unroll.h"
#include "passes/analysis/contraction.h"
#include "passes/analysis/pocl/loop_barriers.h"

#include "passes/transform/fold/fold.h"

enum {
    DEFAULT_LIMIT = 1024, // statements that a nest may become
    // What a short loop may become, in statements and in nodes.
    SHORT_LIMIT = 512,
    SHORT_NODES = 1 << 13,
    // Whatever is asked for.
    MAX_LIMIT = 1 << 16,
    MAX_FACTOR = 256,
    MAX_FUNCTION_GROWTH = 1 << 19, // nodes
    MAX_MEMORY = 192 << 20,        // bytes that the whole file may have taken
};

// What became of a loop of the source, over all the copies that unrolling made of it.
typedef struct Outcome {
    const Node *loop;
    bool is_selected, is_unrolled;
    bool is_candidate;                 // it has a constant count, or a hint
    bool is_left_to_driver, is_hinted; // under `#pragma unroll`; which this pass added
    size_t fewest_trips, most_trips;   // where it was fully unrolled
    const char *partial;               // how it was unrolled by a factor
    const char *refusal;               // why some copy stays as it is
} Outcome;

typedef struct Unroller {
    PassRun *run;
    Context *cx;
    int64_t growth; // in nodes
    Budget budget;
    Map needed; // the loops that must stay, in this round
    Map outcome_by_origin;
    VECTOR(Outcome *) outcomes;
} Unroller;

static Outcome *outcome_of(Unroller *unroller, const Node *loop) {
    Context *cx = unroller->cx;
    const void *origin =
        loop->span.first ? (const void *)&cx->tokens->tokens.items[loop->span.first] : loop;
    Outcome *outcome = map_get(&unroller->outcome_by_origin, origin);
    if (!outcome) {
        outcome = NEW(cx, Outcome);
        *outcome = (Outcome){.loop = loop,
                             .is_candidate = loop_hint(loop).kind != HINT_NONE,
                             .is_selected = pass_selects(unroller->run, loop)};
        map_put(cx, &unroller->outcome_by_origin, origin, outcome);
        VECTOR_PUSH(cx, &unroller->outcomes, outcome);
    }
    return outcome;
}

// The next loop from `node` on, in preorder, that the pass should look at.
static Node *next_candidate(Unroller *unroller, Node *node) {
    const Node *function = unroller->run->function;
    while (node && !(loop_repeats(node) && !(node->flags & NODE_FALLBACK) &&
                     outcome_of(unroller, node)->is_selected))
        node = node->flags & NODE_FALLBACK ? node_skip(function, node) : node_next(function, node);
    return node;
}

// ---- Check ----

static const char *check_hint(LoopHint hint) {
    if (hint.kind == HINT_NEVER)
        return "its hint forbids unrolling";
    if (hint.kind == HINT_OTHER)
        return "it carries a hint that only the driver understands";
    return NULL;
}

static const char *check_copyable(Context *cx, const CountedLoop *counted) {
    Effects entries = effects_of(counted->loop) & EFFECTS_ENTRY;
    if (entries)
        return string_format(cx, "its body holds %s, which cannot be repeated",
                             effects_describe(entries));
    const Node *shared = node_static_variable(counted->loop);
    if (shared)
        return string_format(cx, "each copy would have a static '%s' of its own",
                             shared->name->text);
    FOR_EACH_CHILD (part, counted->loop)
        if (part != counted->body && node_holds(part, NODE_BLOCK_VALUE))
            return "its for(...) clauses hold a statement expression";
    return NULL;
}

static const char *check_loop(Context *cx, const Node *loop, CountedLoop *counted) {
    const char *refusal = check_hint(loop_hint(loop));
    refusal = refusal ? refusal : loop_analyze(cx, loop, counted);
    return refusal ? refusal : check_copyable(cx, counted);
}

static bool must_be_short(const Unroller *unroller, const Node *loop) {
    return step_integer(unroller->run->step, "short") && loop_hint(loop).kind == HINT_NONE;
}

static int64_t limit_for(const Unroller *unroller, const Node *loop) {
    const Step *step = unroller->run->step;
    return must_be_short(unroller, loop) && !step_text(step, "limit") ? SHORT_LIMIT
                                                                      : step_integer(step, "limit");
}

// Takes `nodes` from what the function may grow by, if there is room for the `nest` that they
// start.
static const char *reserve_growth(Unroller *unroller, int64_t nodes, int64_t nest) {
    if (unroller->growth + (nodes > nest ? nodes : nest) > MAX_FUNCTION_GROWTH ||
        unroller->cx->allocated > MAX_MEMORY)
        return "unrolling has made the code as large as it may become";
    unroller->growth += nodes;
    return NULL;
}

static const char *check_short(const Step *step, const CountedLoop *counted, int64_t trips,
                               Size size) {
    if (trips <= 1)
        return NULL;
    if (trips > step_integer(step, "short") || size.nodes > SHORT_NODES)
        return "only short loops gain from unrolling; -p unroll would take it";
    if (size.keeps_loop)
        return "it holds a loop that stays a loop, so unrolling gains little; -p unroll would take "
               "it";
    if (counted->effects & (EFFECT_BREAKS | EFFECT_GOTO))
        return "the loop can leave early, so unrolling gains little; -p unroll would take it";
    return NULL;
}

static const char *check_products(Context *cx, const CountedLoop *counted, const Trips *trips) {
    FOR_EACH (value, &trips->values) {
        Assumption counter = {counted->counter.variable, *value};
        if (contraction_find_rounded(cx, counted->loop, counted->loop,
                                     &(Assumptions){&counter, 1, 1}))
            return REMARK_ROUNDED_PRODUCT;
    }
    return NULL;
}

static const char *leave_to_driver(Unroller *unroller, Node *loop) {
    FOR_EACH_NODE (inner, loop)
        if (loop_repeats(inner))
            outcome_of(unroller, inner)->is_left_to_driver = true;
    outcome_of(unroller, loop)->is_hinted |= hint_nest(unroller->cx, loop);
    return "the driver unrolls it by its hint; -p unroll would write it out";
}

static const char *check_full(Unroller *unroller, const CountedLoop *counted, Trips *trips) {
    Context *cx = unroller->cx;
    int64_t limit = limit_for(unroller, counted->loop);
    int64_t count = loop_trip_count(counted);
    LoopHint hint = loop_hint(counted->loop);
    if (count < 0)
        return step_integer(unroller->run->step, "factor") > 1
                   ? "its trip count is not constant, and the factor is for innermost loops"
                   : "its trip count is not constant; factor=N would unroll it in part";
    outcome_of(unroller, counted->loop)->is_candidate = true;
    if (hint.kind == HINT_FACTOR && hint.factor < count)
        return "its hint asks for a factor";
    Size size = {.statements = count};
    if (count <= limit && loop_simulate(cx, counted, NULL, (size_t)count, trips))
        size = budget_unrolled_size(&unroller->budget, counted, trips, limit);
    else if (count <= limit)
        return "its counter may overflow its type, at least on some devices";
    if (size.statements > limit)
        return string_format(cx, "its %lld trips would make more than limit=%lld statements",
                             (long long)count, (long long)limit);
    const char *refusal = must_be_short(unroller, counted->loop)
                              ? check_short(unroller->run->step, counted, count, size)
                              : NULL;
    refusal = refusal ? refusal : check_products(cx, counted, trips);
    if (!refusal && map_has(&unroller->needed, counted->loop))
        return REMARK_NEEDED_LOOP;
    if (!refusal && count > 1 && step_integer(unroller->run->step, "short") &&
        hint_suffices(cx, counted->loop, size))
        return leave_to_driver(unroller, counted->loop);
    return refusal ? refusal
                   : reserve_growth(unroller, count * budget_size(counted->body).nodes, size.nodes);
}

// ---- Rewrite ----

static void note_trips(Outcome *outcome, size_t count) {
    if (!outcome->is_unrolled || count < outcome->fewest_trips)
        outcome->fewest_trips = count;
    if (count > outcome->most_trips)
        outcome->most_trips = count;
    outcome->is_unrolled = true;
}

// Unrolls the outermost loops that qualify. All are planned first, while the analyses hold.
static bool unroll_round(Unroller *unroller) {
    Context *cx = unroller->cx;
    Node *function = unroller->run->function;
    VECTOR(FullPlan) plans = {0};
    Map loose_reads = {0};
    unroller->budget.loops = (Map){0};
    if (!unroller->run->settings->assume_no_pocl)
        unroller->needed = loop_barriers_find(cx, function).needed;
    FOR_EACH (outcome, &unroller->outcomes)
        (*outcome)->refusal = NULL;
    for (Node *loop = next_candidate(unroller, function); loop;) {
        CountedLoop counted;
        Trips trips;
        const char *refusal = check_loop(cx, loop, &counted);
        refusal = refusal ? refusal : check_full(unroller, &counted, &trips);
        if (refusal) {
            outcome_of(unroller, loop)->refusal = refusal;
        } else {
            note_trips(outcome_of(unroller, loop), trips.values.count);
            VECTOR_PUSH(cx, &plans, full_plan(cx, &counted, &trips, &loose_reads));
        }
        loop = next_candidate(unroller,
                              refusal ? node_next(function, loop) : node_skip(function, loop));
    }
    // From the last, so that a block's statements are still where they were last seen.
    for (size_t i = plans.count; i-- > 0;)
        full_unroll(unroller->run, &plans.items[i]);
    return plans.count > 0;
}

// A hint's factor, else the key's, which is for innermost loops unless a line picks another.
static int64_t factor_for(const Unroller *unroller, const Node *loop) {
    const Step *step = unroller->run->step;
    LoopHint hint = loop_hint(loop);
    if (hint.kind == HINT_FACTOR)
        return hint.factor;
    return step->line || !budget_size(loop_body(loop)).keeps_loop ? step_integer(step, "factor")
                                                                  : 0;
}

typedef struct PartialPlan {
    Strip strip;
    const char *obstacle; // to splitting it into strips
} PartialPlan;

static void unroll_in_part(Unroller *unroller, const PartialPlan *plan) {
    Context *cx = unroller->cx;
    Node *loop = plan->strip.counted.loop;
    int64_t factor = plan->strip.trips, limit = limit_for(unroller, loop);
    Outcome *outcome = outcome_of(unroller, loop);
    Size size = budget_size(loop_body(loop));
    if (plan->obstacle && step_integer(unroller->run->step, "short"))
        outcome->refusal = plan->obstacle;
    else if (factor > MAX_FACTOR || factor * size.statements > limit)
        outcome->refusal =
            string_format(cx, "%lld copies would make more than limit=%lld statements",
                          (long long)factor, (long long)limit);
    else
        outcome->refusal = reserve_growth(unroller, factor * size.nodes, 0);
    if (outcome->refusal)
        return;

    const char *manner = plan->strip.test ? ", with a loop for the remainder" : "";
    if (plan->obstacle) {
        manner = string_format(cx, ", with a test after each copy, since %s", plan->obstacle);
        partial_unroll_tested(cx, loop, factor);
    } else {
        partial_unroll_strips(unroller->run, &plan->strip);
    }
    pass_leave_note(unroller->run);
    outcome->partial = string_format(cx, "unrolled by %lld%s", (long long)factor, manner);
}

static void unroll_by_factors(Unroller *unroller) {
    Context *cx = unroller->cx;
    Node *function = unroller->run->function;
    Ranges *ranges = ranges_create(cx, function);
    VECTOR(PartialPlan) plans = {0};
    for (Node *loop = next_candidate(unroller, function); loop;
         loop = next_candidate(unroller, node_next(function, loop))) {
        int64_t factor = factor_for(unroller, loop);
        CountedLoop counted;
        PartialPlan plan;
        if (factor < 2 || check_loop(cx, loop, &counted))
            continue;
        plan.obstacle = strip_plan(cx, ranges, &counted, factor, &plan.strip);
        VECTOR_PUSH(cx, &plans, plan);
    }
    // Inner loops first: an outer one then copies them as they have become.
    for (size_t i = plans.count; i-- > 0;)
        unroll_in_part(unroller, &plans.items[i]);
}

static void report(PassRun *run, const Outcome *outcome) {
    size_t fewest = outcome->fewest_trips, most = outcome->most_trips;
    if (outcome->is_unrolled && fewest == most)
        pass_applied(run, outcome->loop, "%s, fully unrolled",
                     string_count(run->cx, (int64_t)most, "trip"));
    else if (outcome->is_unrolled)
        pass_applied(run, outcome->loop, "%zu to %zu trips, fully unrolled", fewest, most);
    if (outcome->partial)
        pass_applied(run, outcome->loop, "%s", outcome->partial);
    if (outcome->is_hinted && outcome->refusal)
        pass_applied(run, outcome->loop, "added #pragma unroll, since the copies would be long");
    else if (outcome->refusal && (!outcome->is_candidate || outcome->is_left_to_driver))
        pass_skipped(run, outcome->loop, "%s", outcome->refusal);
    else if (outcome->refusal)
        pass_declined(run, outcome->loop, "%s", outcome->refusal);
}

static void run_unroll(PassRun *run) {
    Unroller unroller = {.run = run, .cx = run->cx, .budget = {.cx = run->cx}};
    while (unroll_round(&unroller)) {
        pass_refresh(run);
        fold_tidy(run);
    }
    unroll_by_factors(&unroller);
    FOR_EACH (outcome, &unroller.outcomes)
        report(run, *outcome);
}

const Pass pass_unroll = {
    .name = "unroll",
    .summary = "unrolls loops: fully for known trip counts, by a factor for others",
    .run = run_unroll,
    .keys = {{"factor", "copies of the body in loops that are not fully unrolled", KEY_INTEGER, 1,
              MAX_FACTOR, 0},
             {"limit", "the most statements that a loop nest may become", KEY_INTEGER, 0, MAX_LIMIT,
              DEFAULT_LIMIT},
             {"short", "take only simple loops of at most this many trips, and those with a hint",
              KEY_INTEGER, 1, MAX_LIMIT, 0}},
};
