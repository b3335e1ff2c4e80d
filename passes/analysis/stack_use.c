#include "passes/analysis/stack_use.h"

#include <math.h>

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

// Whether the use is an element whose index is constant once an innermost loop is unrolled, as its
// hint asks. A driver may give up on a loop that holds another.
static bool is_fixed_element(const Node *use) {
    const Node *element = expression_subscript(use);
    if (!element || element->type->kind == TYPE_ARRAY || (effects_use(element) & USE_ADDRESS))
        return false;
    const Node *loop = node_enclosing_loop(element);
    const bool is_unrolled = loop && loop_is_innermost(loop) && loop_hint(loop).kind == HINT_FULL;
    const Node *index = element->children[INDEX_VALUE];
    FOR_EACH_NODE (name, index)
        if (name->kind == NODE_NAME && symbol_is_variable(name->symbol) &&
            !(is_unrolled && node_contains(loop_init(loop), name->symbol->declaration)))
            return false;
    return !effects_of(index);
}

static bool may_stay_in_memory(const Symbol *symbol) {
    if (symbol->type->kind != TYPE_ARRAY)
        return symbol->type->record != NULL;
    FOR_EACH (use, &symbol->uses)
        if (!is_fixed_element(*use))
            return true;
    return false;
}

// How often the loops that a hint unrolls repeat a call.
static double count_copies(Context *cx, const Node *call) {
    double copies = 1;
    for (const Node *loop = node_enclosing_loop(call); loop; loop = node_enclosing_loop(loop)) {
        CountedLoop counted;
        if (loop_hint(loop).kind == HINT_FULL && !loop_analyze(cx, loop, &counted))
            copies *= fmax((double)loop_trip_count(&counted), 1);
    }
    return copies;
}

static double measure(Context *cx, const Node *function, Map *known) {
    double *bytes = map_get(known, function);
    if (bytes)
        return *bytes;
    bytes = NEW(cx, double);
    map_put(cx, known, function, bytes);
    FOR_EACH_NODE (node, function) {
        if (node->kind == NODE_VARIABLE && node->symbol && symbol_is_private(node->symbol) &&
            type_size(node->type) > 0 && may_stay_in_memory(node->symbol))
            *bytes += (double)type_size(node->type);
        const Node *callee = node->kind == NODE_CALL ? call_definition(node) : NULL;
        const double of_callee = callee ? measure(cx, callee, known) : 0;
        if (of_callee > 0)
            *bytes += of_callee * count_copies(cx, node);
    }
    return *bytes;
}

double stack_use_of(Context *cx, const Node *function) {
    return measure(cx, function, &(Map){0});
}
