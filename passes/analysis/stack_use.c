#include "passes/analysis/stack_use.h"

#include <math.h>
#include <string.h>

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

enum {
    LARGEST_SCALAR = 8,
    TYPEDEF_ALIGNMENT =
        1 << 20, // the worst, since a type does not keep what its attribute asks for
};

// The counter of an innermost loop that is unrolled, as its hint asks; or NULL. A driver may give
// up on a loop that holds another.
static const Symbol *unrolled_counter(Context *cx, const Node *loop) {
    CountedLoop counted;
    const bool is_unrolled = loop && loop_is_innermost(loop) && loop_hint(loop).kind == HINT_FULL &&
                             !loop_analyze(cx, loop, &counted) && loop_trip_count(&counted) >= 0;
    return is_unrolled ? counted.counter.variable : NULL;
}

static bool is_fixed_element(Context *cx, const Node *use) {
    const Node *element = expression_subscript(use);
    if (!element || !type_is_arithmetic(type_lane(element->type)) || element->type->is_volatile ||
        (effects_use(element) & USE_ADDRESS))
        return false;
    const Node *index = element->children[INDEX_VALUE];
    FOR_EACH_NODE (name, index)
        if (name->kind == NODE_NAME && symbol_is_variable(name->symbol) &&
            name->symbol != unrolled_counter(cx, node_enclosing_loop(element)))
            return false;
    return !effects_of(index);
}

static bool may_stay_in_memory(Context *cx, const Symbol *symbol) {
    if (symbol->type->kind != TYPE_ARRAY)
        return symbol->type->record || symbol->type->is_volatile || symbol->is_escaped;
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

// `asked` is by the attributes of the declaration.
static double alignment_of(const Type *type, double asked) {
    return asked == 0 && (type->is_realigned || type_innermost(type)->is_realigned)
               ? TYPEDEF_ALIGNMENT
               : asked;
}

// Where the device or an attribute decides the size, it is guessed on the large side. `known` has
// the bytes of records and functions.
static double most_bytes(Context *cx, const Type *type, Map *known) {
    if (type->kind == TYPE_ARRAY)
        return (double)type->length * most_bytes(cx, type->element, known);
    if (type_size(type) >= 0)
        return (double)type_size(type);
    if (!type->record || !type->record->definition)
        return LARGEST_SCALAR;
    double *bytes = map_get(known, type->record);
    if (bytes)
        return *bytes;
    bytes = NEW(cx, double);
    map_put(cx, known, type->record, bytes);
    const double asked = asked_alignment(type->record->definition);
    FOR_EACH (member, &type->record->members)
        *bytes += most_bytes(cx, member->type, known) + alignment_of(member->type, asked) +
                  LARGEST_SCALAR;
    return *bytes;
}

// Each work-item's copy of a variable starts on the boundary that is asked for.
static double bytes_declared(Context *cx, const Node *node, Map *known) {
    if (node->kind == NODE_COMPOUND_LITERAL)
        return most_bytes(cx, node->type, known);
    if ((node->kind != NODE_VARIABLE && node->kind != NODE_PARAMETER) ||
        !symbol_is_private(node->symbol) || !may_stay_in_memory(cx, node->symbol))
        return 0;
    const Type *type = node->symbol->type;
    return most_bytes(cx, type, known) + alignment_of(type, asked_alignment(node->parent));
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
        *bytes += bytes_declared(cx, node, known);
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
