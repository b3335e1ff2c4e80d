// A linear scan. A variable is live from its first use to its last, or to the end of a loop that
// uses it and does not declare it.
#include "passes/plan/profile/pressure.h"

#include "frontend/sema/form.h"

enum { WORD_BYTES = 4, MOST_WORDS = 1 << 12 };

typedef struct Interval {
    size_t first, last;
    int words, depth; // the second counts the loops around its declaration
    const size_t *loop_end;
} Interval;

typedef struct Scan {
    Context *cx;
    const Map *ignored;
    size_t position;
    VECTOR(size_t *) loop_ends; // of the loops around the position; set when each is left
    VECTOR(Interval *) intervals;
    Map by_symbol;
} Scan;

static void declare(Scan *scan, const Node *variable) {
    if (!symbol_is_private(variable->symbol) || map_has(scan->ignored, variable->symbol))
        return;
    const int64_t words = (type_size(variable->type) + WORD_BYTES - 1) / WORD_BYTES;
    Interval *interval = NEW(scan->cx, Interval);
    interval->words = words < MOST_WORDS ? (int)words : MOST_WORDS;
    interval->depth = (int)scan->loop_ends.count;
    if (variable->children[VARIABLE_INITIALIZER])
        interval->first = interval->last = scan->position;
    map_put(scan->cx, &scan->by_symbol, variable->symbol, interval);
    VECTOR_PUSH(scan->cx, &scan->intervals, interval);
}

static void use(Scan *scan, Interval *interval) {
    interval->first = interval->first ? interval->first : scan->position;
    interval->last = scan->position;
    if (scan->loop_ends.count > (size_t)interval->depth)
        interval->loop_end = scan->loop_ends.items[interval->depth];
}

static void visit(Scan *scan, const Node *node) {
    if (node->flags & NODE_FALLBACK)
        return;
    if (node_is_loop(node))
        VECTOR_PUSH(scan->cx, &scan->loop_ends, NEW(scan->cx, size_t));
    FOR_EACH_CHILD (child, node)
        visit(scan, child);
    scan->position++;
    Interval *interval = node->kind == NODE_NAME ? map_get(&scan->by_symbol, node->symbol) : NULL;
    if (interval)
        use(scan, interval);
    else if (node->kind == NODE_VARIABLE)
        declare(scan, node);
    else if (node_is_loop(node))
        *scan->loop_ends.items[--scan->loop_ends.count] = scan->position;
}

int pressure_of(Context *cx, const Node *function, const Map *ignored) {
    Scan scan = {cx, ignored, .position = 1};
    visit(&scan, function->children[FUNCTION_BODY]);
    int64_t *changes = NEW_ARRAY(cx, int64_t, scan.position + 1);
    FOR_EACH (item, &scan.intervals) {
        const Interval *interval = *item;
        const bool ends_with_loop = interval->loop_end && *interval->loop_end > interval->last;
        changes[interval->first] += interval->words;
        changes[ends_with_loop ? *interval->loop_end : interval->last] -= interval->words;
    }
    int64_t live = 0, most = 0;
    for (size_t i = 0; i <= scan.position; i++) {
        live += changes[i];
        most = live > most ? live : most;
    }
    return most < MOST_WORDS ? (int)most : MOST_WORDS;
}
