// Follows a subscript back through variables and loop counters to constants.
#include "passes/analysis/registers.h"

#include "passes/analysis/loop.h"

enum { MAX_VARIABLES_FOLLOWED = 64 };

static bool is_static(Context *cx, const Node *expression, const Node *place, int *budget);

static bool is_static_variable(Context *cx, const Symbol *variable, const Node *place,
                               int *budget) {
    if (--*budget < 0)
        return false;
    const Node *value = effects_sole_value(variable);
    if (value)
        return is_static(cx, value, value, budget);
    for (const Node *loop = place; loop; loop = loop->parent) {
        CountedLoop counted;
        if (node_is_loop(loop) && !loop_analyze(cx, loop, &counted) &&
            counted.counter.variable == variable)
            return counted.counter.start && counted.bound && loop_hint(loop).kind != HINT_NEVER &&
                   is_static(cx, counted.counter.start, loop->parent, budget) &&
                   is_static(cx, counted.bound, loop->parent, budget) &&
                   is_static(cx, counted.counter.step, loop->parent, budget);
    }
    return false;
}

static bool is_static(Context *cx, const Node *expression, const Node *place, int *budget) {
    if (effects_of(expression) & (EFFECTS_QUERY | EFFECTS_SIDE | EFFECTS_READ) &
        ~(Effects)EFFECT_READS_CONSTANT)
        return false;
    FOR_EACH_NODE (node, expression) {
        const Symbol *symbol = node->symbol;
        if (node->kind == NODE_NAME && symbol_is_variable(symbol) && !symbol->is_file_scope &&
            !is_static_variable(cx, symbol, place, budget))
            return false;
    }
    return true;
}

bool registers_can_index(Context *cx, const Node *index, const Node *place) {
    int budget = MAX_VARIABLES_FOLLOWED;
    return is_static(cx, index, place, &budget);
}
