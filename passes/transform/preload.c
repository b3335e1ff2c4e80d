// preload: makes the loads of several trips of a loop before the first of them runs (register
// prefetching), so that a work-item waits for memory once and not once a trip.
//
//     for (int k = 1; k < n; k++)           for (; k < sub_sat(n, 15); k += 16) {
//         sum[k] = sum[k - 1] + a[k];  =>       float a_ahead[16];
//                                               for (int trip = 0; trip < 16; trip++)
//                                                   a_ahead[trip] = a[k + trip];
//                                               for (int trip = 0; trip < 16; trip++)
//                                                   sum[k + trip] = ... + a_ahead[trip];
//                                           }
//
// The original loop takes the trips that are left over. It is legal where
//   - the loop is counted, cannot be left early, and does not synchronize with other work-items;
//   - every trip surely makes the load, from an address in which only the counter changes;
//   - no store that the load overtakes can touch its cell. Where that is not proven, it is tested
//     at run time, and the original loop remains for when the test fails.
#include <inttypes.h>

#include "passes/analysis/hoisting.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/strip.h"
#include "passes/rewrite/substitute.h"
#include "passes/rewrite/version.h"

enum {
    MAX_BODY_NODES = 512,
    MAX_HELD_BYTES = 512, // in the variables of one loop, which must stay registers
    MAX_LOOPS = 16,       // each has the whole function typed again
};

// Loads of the body that are spelled alike.
typedef struct Stream {
    Node *element; // without the variables that the body declares
    const Access *first;
    Nodes loads;
} Stream;

typedef struct Preload {
    PassRun *run;
    Context *cx;
    Strip strip;
    Accesses accesses;
    Dependences *dependences;
    VECTOR(Stream) streams;
    int64_t held_bytes;
    const char *refusal; // of the last load that stays where it is
} Preload;

// ---- Find ----

// The load as it can be written at the start of its trip; NULL if it is no candidate.
static Node *moving_element(Context *cx, const CountedLoop *counted, const Access *access) {
    const Symbol *counter = counted->counter.variable;
    if (access->kind != ACCESS_LVALUE || access->writes || access->space != SPACE_GLOBAL ||
        !type_is_arithmetic(type_lane(access->type)) || access->type->is_enum)
        return NULL;
    Node *element = substitute_locals(cx, access->node, counted->body);
    if (!element || !effects_mentions(element, counter))
        return NULL;
    return address_is_invariant(element, counted->body) ? element : NULL;
}

// `index[k]` in `a[index[k]]` moves with the load around it.
static bool is_within_taken_load(const Preload *preload, const Access *access) {
    FOR_EACH (stream, &preload->streams)
        FOR_EACH (load, &stream->loads)
            if (node_contains(*load, access->node))
                return true;
    return false;
}

// ---- Check ----

static const char *check_loop(Preload *preload, Node *loop) {
    Context *cx = preload->cx;
    const int64_t trips = step_integer(preload->run->step, "trips");
    CountedLoop counted;
    const char *obstacle = loop_analyze(cx, loop, &counted);
    if (obstacle)
        return obstacle;
    const Effects forbidden = counted.effects & EFFECTS_UNSETTLED;
    if (forbidden)
        return string_format(cx, "its body holds %s", effects_describe(forbidden));
    if (counted.place != UPDATE_IN_STEP || expression_comma_operands(cx, loop_step(loop)).count > 1)
        return "it is not a `for` whose step only counts";
    if (loop_hint(loop).kind != HINT_NONE)
        return "it has a hint of its own";
    if (node_size(counted.body) > MAX_BODY_NODES)
        return "its body is too long to repeat";
    const int64_t count = loop_trip_count(&counted);
    if (count >= 0 && count < trips)
        return string_format(cx, "it makes fewer than %" PRId64 " trips", trips);
    obstacle = version_obstacle(preload->run, (Stretch){loop, loop}, loop_condition(loop));
    return obstacle ? obstacle
                    : strip_plan(cx, ranges_create(cx, preload->run->function), &counted, trips,
                                 &preload->strip);
}

// Whether the store comes after the load within a trip, so that only earlier trips are overtaken.
static bool follows(const Node *body, const Access *store, const Access *load) {
    if (store->kind == ACCESS_LVALUE && node_contains(node_user(store->node), load->node))
        return true;
    if (body->kind != NODE_BLOCK)
        return false;
    return node_index(node_child_holding(body, store->node)) >
           node_index(node_child_holding(body, load->node));
}

static const char *check_load(const Preload *preload, Dependences *dependences,
                              const Access *load) {
    const CountedLoop *counted = &preload->strip.counted;
    if (!loop_always_reaches(preload->cx, counted->body, load->node))
        return "some trips may skip the load";
    FOR_EACH (store, &preload->accesses) {
        if (!store->writes)
            continue;
        const Dependence dependence =
            follows(counted->body, store, load)
                ? dependence_across_trips(dependences, counted->loop, store, load,
                                          preload->strip.trips - 1)
                : dependence_in_item(dependences, store, load);
        if (dependence.verdict == DEPENDENCE_PERHAPS)
            return dependence.reason;
    }
    return NULL;
}

// The stream of that spelling, which may be new; NULL if there is no room for another.
static Stream *find_stream(Preload *preload, const Access *load, Node *element) {
    FOR_EACH (stream, &preload->streams)
        if (node_equal(stream->element, element))
            return stream;
    const int64_t bytes = preload->strip.trips * (int64_t)type_size(load->type);
    if (preload->held_bytes + bytes > MAX_HELD_BYTES)
        return NULL;
    preload->held_bytes += bytes;
    VECTOR_PUSH(preload->cx, &preload->streams, (Stream){element, load, {0}});
    return &VECTOR_LAST(&preload->streams);
}

static void consider(Preload *preload, const Access *load) {
    Node *element = moving_element(preload->cx, &preload->strip.counted, load);
    if (!element || is_within_taken_load(preload, load))
        return;
    Dependences *trial = dependences_copy(preload->dependences);
    const char *refusal = check_load(preload, trial, load);
    Stream *stream = refusal ? NULL : find_stream(preload, load, element);
    if (!stream) {
        preload->refusal = refusal ? refusal : "so many values would not fit the registers";
        return;
    }
    preload->dependences = trial;
    VECTOR_PUSH(preload->cx, &stream->loads, load->node);
}

// ---- Rewrite ----

// Runs `statement` for each trip of a strip.
static Node *build_trips(const Preload *preload, Node *trip, const Node *statement) {
    Context *cx = preload->cx;
    const Induction *counter = &preload->strip.counted.counter;
    Node *ahead =
        compose_scaled_offset(cx, build_reference(cx, counter->variable), counter->stride, trip);
    ahead = build_conversion(cx, type_unqualified(cx, counter->variable->type), ahead);
    return quote_statement(cx, "_Pragma(\"unroll\") for (int $1 = 0; $1 < $2; $1++) $3", trip,
                           build_int(cx, preload->strip.trips),
                           substitute_one(cx, statement, counter->variable, ahead));
}

static Node *build_strip(const Preload *preload) {
    Context *cx = preload->cx;
    Node *body = preload->strip.counted.body;
    Node *trip = build_name(cx, pass_fresh_name(preload->run, "trip"), type_basic(TYPE_INT));
    Nodes statements = {0}, loads = {0};
    // The loads give way to variables only while the body is copied.
    const EditMark mark = edit_mark(cx);
    FOR_EACH (stream, &preload->streams) {
        const Symbol *named = access_variable(stream->first);
        Name *name = pass_fresh_name(
            preload->run, string_format(cx, "%s_ahead", named ? named->name->text : "loaded"));
        const Type *type =
            type_array(cx, type_unqualified(cx, stream->first->type), preload->strip.trips);
        Node *held = quote_expression(cx, "$1[$2]", build_name(cx, name, type), trip);
        VECTOR_PUSH(cx, &statements, build_declaration(cx, type, name, NULL));
        VECTOR_PUSH(cx, &loads, quote_statement(cx, "$1 = $2;", held, stream->element));
        FOR_EACH (load, &stream->loads)
            edit_replace(cx, *load, held);
    }
    Node *copy = node_clone(cx, body);
    edit_undo(cx, mark);
    VECTOR_PUSH(
        cx, &statements,
        build_trips(preload, trip, loads.count == 1 ? *loads.items : build_block(cx, &loads)));
    VECTOR_PUSH(cx, &statements, build_trips(preload, trip, copy));
    return build_block(cx, &statements);
}

static void rewrite(const Preload *preload, Node *loop) {
    PassRun *run = preload->run;
    Node *test = dependences_test(preload->dependences);
    pass_applied(run, loop, "the loads of %" PRId64 " trips are made at a time%s",
                 preload->strip.trips, test ? ", under a test for overlap" : "");
    Node *strip = build_strip(preload);
    if (test)
        version_split(run, (Stretch){loop, loop}, test, &(Nodes){&loop, 1, 1});
    strip_apply(preload->cx, &preload->strip, loop, strip);
    pass_leave_note(run); // the loop over the last trips could be taken again
    pass_refresh(run);
}

static bool loads_from_buffer(const Accesses *accesses) {
    FOR_EACH (access, accesses)
        if (access->space == SPACE_GLOBAL && !access->writes)
            return true;
    return false;
}

static bool preload_in(PassRun *run, Node *loop) {
    Context *cx = run->cx;
    Preload preload = {run, cx, .accesses = accesses_of(cx, loop_body(loop)),
                       .refusal = "no address is known ahead of its trip"};
    if (!loads_from_buffer(&preload.accesses) || !pass_selects(run, loop))
        return false;
    const char *obstacle = check_loop(&preload, loop);
    if (obstacle)
        return pass_declined(run, loop, "the loop cannot load ahead: %s", obstacle);
    preload.dependences = dependences_create(cx, run->settings, loop, TEST_ITEM);
    dependences_tell_lanes_apart(preload.dependences);
    FOR_EACH (access, &preload.accesses)
        consider(&preload, access);
    if (!preload.streams.count)
        return pass_declined(run, loop, "the loop cannot load ahead: %s", preload.refusal);
    rewrite(&preload, loop);
    return true;
}

static void run_preload(PassRun *run) {
    Nodes loops = {0};
    FOR_EACH_NODE (node, run->function)
        if (loop_repeats(node) && loop_is_innermost(node))
            VECTOR_PUSH(run->cx, &loops, node);
    size_t rewritten = 0;
    FOR_EACH (loop, &loops) {
        if (rewritten == MAX_LOOPS) {
            pass_declined(run, *loop, "only %d loops of a function load ahead", MAX_LOOPS);
            return;
        }
        rewritten += preload_in(run, *loop);
    }
}

const Pass pass_preload = {
    .name = "preload",
    .summary = "makes the loads of several trips before the first of them runs",
    .run = run_preload,
    .keys = {{"trips", "how many trips load at a time", KEY_INTEGER, 2, 64, 16}},
};
