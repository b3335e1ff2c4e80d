// Predicts the size of an unrolled nest without building it. Inner loops are simulated under each
// value of the outer counters, so a triangular nest costs what it will really take; one that asks
// for no outer counter is counted once.
#include "passes/transform/unroll/unroll.h"

// Deep triangular nests are costly to count, so the work for one function is bounded.
enum { MAX_WORK = 1 << 20, MAX_CALL_DEPTH = 64 };

// The counters of the loops around a statement.
typedef struct Frame {
    const Symbol *counter;
    Value value;
    int *reads; // of this counter, by the heads of inner loops
    struct Frame *outer;
} Frame;

typedef struct InnerLoop {
    CountedLoop counted;
    bool is_unrollable;
    bool reads_counters; // of outer loops; if not, its size is always the same
    int64_t limit;       // under which it was last sized; -1 at first
    Size size;
} InnerLoop;

static Size statement_size(Budget *budget, const Node *statement, Frame *frame);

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
            ++*frame->reads;
            *result = frame->value;
            return true;
        }
    }
    return false;
}

static int64_t reads_so_far(const Frame *frame) {
    int64_t reads = 0;
    for (; frame; frame = frame->outer)
        reads += *frame->reads;
    return reads;
}

static Size copies_size(Budget *budget, const CountedLoop *counted, const Trips *trips,
                        Frame *outer) {
    Size size = {0};
    int reads = 0;
    for (size_t i = 0; i < trips->values.count && size.statements <= budget->limit; i++) {
        Frame frame = {counted->counter.variable, trips->values.items[i], &reads, outer};
        Size copy = statement_size(budget, counted->body, &frame);
        copy.statements += copy.statements == 0;
        add_size(&size, copy);
    }
    return size;
}

static Size inlined_size(Budget *budget, const Node *root, int depth);

static Size helper_size(Budget *budget, const Node *helper, int depth) {
    Size *size = map_get(&budget->helpers, helper);
    if (!size) {
        size = NEW(budget->cx, Size);
        map_put(budget->cx, &budget->helpers, helper, size); // what a recursive call finds
        if (depth < MAX_CALL_DEPTH)
            *size = inlined_size(budget, helper->children[FUNCTION_BODY], depth + 1);
    }
    return *size;
}

// Drivers inline helpers, so each copy of a call is a copy of all that it calls.
static Size inlined_size(Budget *budget, const Node *root, int depth) {
    Size size = budget_size(root);
    FOR_EACH_NODE (node, root) {
        const Node *helper = node->kind == NODE_CALL ? call_definition(node) : NULL;
        if (helper && size.statements < MAX_WORK)
            size.statements += helper_size(budget, helper, depth).statements;
    }
    return size;
}

static Size size_in_place(Budget *budget, const Node *statement, Frame *frame) {
    Size size = {is_counted_statement(statement), 1, loop_repeats(statement)};
    FOR_EACH_CHILD (child, statement)
        add_size(&size, node_is_statement(child) ? statement_size(budget, child, frame)
                                                 : inlined_size(budget, child, 0));
    return size;
}

static InnerLoop *inner_loop(Budget *budget, const Node *loop) {
    InnerLoop *inner = map_get(&budget->loops, loop);
    if (!inner) {
        inner = NEW(budget->cx, InnerLoop);
        inner->limit = -1;
        HintKind hint = loop_hint(loop).kind;
        inner->is_unrollable = (hint == HINT_NONE || hint == HINT_FULL) &&
                               !loop_analyze(budget->cx, loop, &inner->counted);
        map_put(budget->cx, &budget->loops, loop, inner);
    }
    return inner;
}

static Size loop_size(Budget *budget, const Node *loop, Frame *frame) {
    InnerLoop *inner = inner_loop(budget, loop);
    if (!inner->reads_counters && inner->limit == budget->limit)
        return inner->size;
    int64_t reads = reads_so_far(frame);
    Trips trips = {0};
    bool is_known = inner->is_unrollable && loop_simulate(budget->cx, &inner->counted,
                                                          &(Environment){look_up_counter, frame},
                                                          (size_t)budget->limit, &trips);
    budget->work += (int64_t)trips.values.capacity;
    Size size = is_known ? copies_size(budget, &inner->counted, &trips, frame) : (Size){0};
    if (!is_known || size.statements > budget->limit)
        size = size_in_place(budget, loop, frame);
    inner->reads_counters |= reads_so_far(frame) != reads;
    inner->limit = budget->limit;
    inner->size = size;
    return size;
}

static Size statement_size(Budget *budget, const Node *statement, Frame *frame) {
    if (++budget->work > MAX_WORK)
        return (Size){.statements = budget->limit + 1};
    return loop_repeats(statement) ? loop_size(budget, statement, frame)
                                   : size_in_place(budget, statement, frame);
}

Size budget_unrolled_size(Budget *budget, const CountedLoop *counted, const Trips *trips,
                          int64_t limit) {
    budget->limit = limit;
    return copies_size(budget, counted, trips, NULL);
}
