#include "passes/analysis/stack_use.h"

#include <math.h>
#include <string.h>

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

enum { LARGEST_SCALAR = 8 };

// Whether the use is an element whose index is constant once an innermost loop is unrolled, as its
// hint asks. A driver may give up on a loop that holds another.
static bool is_fixed_element(Context *cx, const Node *use) {
    const Node *element = expression_subscript(use);
    if (!element || element->type->kind == TYPE_ARRAY || (effects_use(element) & USE_ADDRESS))
        return false;
    const Node *loop = node_enclosing_loop(element);
    const bool is_unrolled = loop && loop_is_innermost(loop) && loop_hint(loop).kind == HINT_FULL &&
                             loop_has_constant_trips(cx, loop);
    const Node *index = element->children[INDEX_VALUE];
    FOR_EACH_NODE (name, index)
        if (name->kind == NODE_NAME && symbol_is_variable(name->symbol) &&
            !(is_unrolled && node_contains(loop_init(loop), name->symbol->declaration)))
            return false;
    return !effects_of(index);
}

static bool may_stay_in_memory(Context *cx, const Symbol *symbol) {
    if (symbol->type->kind != TYPE_ARRAY)
        return symbol->type->record || symbol->is_escaped;
    FOR_EACH (use, &symbol->uses)
        if (!is_fixed_element(cx, *use))
            return true;
    return false;
}

// The largest that an `aligned` attribute in it asks for.
static double asked_alignment(const Node *code) {
    double largest = 0;
    int64_t value;
    FOR_EACH_NODE (node, code)
        if (node_is(node->parent, NODE_ATTRIBUTE_ITEM) && node_is_expression(node) &&
            strstr(node->parent->name->text, "aligned") && constant_integer(node, &value))
            largest = fmax(largest, (double)value);
    return largest;
}

// Where the device or an attribute decides the size, it is guessed on the large side.
static double most_bytes(const Type *type) {
    if (type_size(type) >= 0)
        return (double)type_size(type);
    if (type->kind == TYPE_ARRAY)
        return (double)type->length * most_bytes(type->element);
    double bytes = LARGEST_SCALAR;
    for (size_t i = 0; type->record && i < type->record->members.count; i++)
        bytes += most_bytes(type->record->members.items[i].type) + LARGEST_SCALAR;
    return bytes;
}

// Each work-item's copy of a variable starts on the boundary that is asked for.
static double bytes_declared(Context *cx, const Node *node) {
    if (node->kind == NODE_COMPOUND_LITERAL)
        return most_bytes(node->type);
    if ((node->kind != NODE_VARIABLE && node->kind != NODE_PARAMETER) ||
        !symbol_is_private(node->symbol) || !may_stay_in_memory(cx, node->symbol))
        return 0;
    return fmax(most_bytes(node->symbol->type), asked_alignment(node->parent));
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
        *bytes += bytes_declared(cx, node);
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
