// Predicts the size of an unrolled nest without building it. Inner loops are simulated under each
// value of the outer counters, so a triangular nest costs what it will really take.
#include "passes/unroll/unroll.h"

// A nest of loops that do not fit is counted twice at each level, so the work needs a bound.
enum { VISITS_PER_STATEMENT = 256, MAX_VISITS = 1 << 22 };

typedef struct Estimate {
    Context *cx;
    int64_t limit;
    int64_t visits_left;
    Map loops; // from a loop to its CountedLoop, or to NULL if it will not be unrolled
} Estimate;

// The counters of the loops around a statement.
typedef struct Frame {
    const Symbol *counter;
    Value value;
    struct Frame *outer;
} Frame;

static Size statement_size(Estimate *estimate, const Node *statement, Frame *frame);

static bool is_counted_statement(const Node *node) {
    return node_is_statement(node) && node->kind != NODE_BLOCK && node->kind != NODE_EMPTY;
}

Size budget_size(const Node *statement) {
    Size size = {0};
    FOR_EACH_NODE (node, statement) {
        size.statements += is_counted_statement(node);
        size.nodes++;
        size.keeps_loop |= loop_repeats(node);
    }
    return size;
}

static void add_size(Size *sum, Size part) {
    sum->statements += part.statements;
    sum->nodes += part.nodes;
    sum->keeps_loop |= part.keeps_loop;
}

static bool look_up_counter(void *data, const Node *expression, Value *result) {
    for (const Frame *frame = data; frame && expression->kind == NODE_NAME; frame = frame->outer) {
        if (expression->symbol == frame->counter) {
            *result = frame->value;
            return true;
        }
    }
    return false;
}

static Size copies_size(Estimate *estimate, const CountedLoop *counted, const Trips *trips,
                        Frame *outer) {
    Size size = {0};
    for (size_t i = 0; i < trips->values.count && size.statements <= estimate->limit; i++) {
        Frame frame = {counted->counter.variable, trips->values.items[i], outer};
        add_size(&size, statement_size(estimate, counted->body, &frame));
    }
    return size;
}

static const CountedLoop *unrollable(Estimate *estimate, const Node *loop) {
    if (!map_has(&estimate->loops, loop)) {
        CountedLoop *counted = NEW(estimate->cx, CountedLoop);
        HintKind hint = loop_hint(loop).kind;
        bool fits =
            (hint == HINT_NONE || hint == HINT_FULL) && !loop_analyze(estimate->cx, loop, counted);
        map_put(estimate->cx, &estimate->loops, loop, fits ? counted : NULL);
    }
    return map_get(&estimate->loops, loop);
}

static Size statement_size(Estimate *estimate, const Node *statement, Frame *frame) {
    if (--estimate->visits_left < 0)
        return (Size){.statements = estimate->limit + 1};
    const CountedLoop *counted = loop_repeats(statement) ? unrollable(estimate, statement) : NULL;
    Trips trips;
    if (counted && loop_simulate(estimate->cx, counted, &(Environment){look_up_counter, frame},
                                 (size_t)estimate->limit, &trips)) {
        Size size = copies_size(estimate, counted, &trips, frame);
        if (size.statements <= estimate->limit)
            return size;
    }
    Size size = {is_counted_statement(statement), 1, loop_repeats(statement)};
    FOR_EACH_CHILD (child, statement)
        add_size(&size, node_is_statement(child) ? statement_size(estimate, child, frame)
                                                 : budget_size(child));
    return size;
}

Size budget_unrolled_size(Context *cx, const CountedLoop *counted, const Trips *trips,
                          int64_t limit) {
    int64_t visits = (limit + 1) * VISITS_PER_STATEMENT;
    Estimate estimate = {
        .cx = cx, .limit = limit, .visits_left = visits < MAX_VISITS ? visits : MAX_VISITS};
    return copies_size(&estimate, counted, trips, NULL);
}
