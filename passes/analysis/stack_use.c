#include "passes/analysis/stack_use.h"

#include <math.h>

#include "frontend/sema/sema.h"
#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

enum { LARGEST_SCALAR = 8 };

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
        (effects_use(element) & USE_ADDRESS) ||
        (node_user(element)->kind == NODE_INDEX && node_index(element) == INDEX_BASE))
        return false;
    const Node *index = element->children[INDEX_VALUE];
    FOR_EACH_NODE (name, index)
        if (name->kind == NODE_CALL ||
            (name->kind == NODE_NAME && symbol_is_variable(name->symbol) &&
             name->symbol != unrolled_counter(cx, node_enclosing_loop(element))))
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

// An attribute can reach a type in many ways, so any of the unit's may.
static double most_padding(const Context *cx) {
    return fmax((double)sema_largest_alignment(cx), LARGEST_SCALAR);
}

// On the large side. `known` has the bytes of records and functions.
static double most_bytes(Context *cx, const Type *type, Map *known) {
    if (type->kind == TYPE_ARRAY)
        return (double)type->length * most_bytes(cx, type->element, known);
    if (!type->record)
        return type_size(type) < 0 ? LARGEST_SCALAR : (double)type_size(type);
    double *bytes = map_get(known, type->record);
    if (bytes)
        return *bytes;
    bytes = NEW(cx, double);
    map_put(cx, known, type->record, bytes);
    FOR_EACH (member, &type->record->members)
        *bytes += most_bytes(cx, member->type, known) + most_padding(cx);
    return *bytes;
}

// Of a variable, or of the temporary that holds a literal or a result.
static const Type *type_kept(Context *cx, const Node *node) {
    if (node->kind == NODE_VARIABLE || node->kind == NODE_PARAMETER)
        return symbol_is_private(node->symbol) && may_stay_in_memory(cx, node->symbol)
                   ? node->symbol->type
                   : NULL;
    const bool may_copy = node->kind == NODE_CALL || node->kind == NODE_CONDITIONAL ||
                          ((node->kind == NODE_ASSIGN || node->kind == NODE_BINARY) &&
                           node->parent->kind != NODE_EXPRESSION);
    return node->kind == NODE_COMPOUND_LITERAL || (may_copy && node->type && node->type->record)
               ? node->type
               : NULL;
}

// How often the loops that a hint unrolls repeat a call.
static double count_copies(Context *cx, const Node *call) {
    double copies = 1;
    for (const Node *loop = node_enclosing_loop(call); loop; loop = node_enclosing_loop(loop)) {
        CountedLoop counted;
        const LoopHint hint = loop_hint(loop);
        if (hint.kind == HINT_FACTOR)
            copies *= (double)hint.factor;
        else if (hint.kind == HINT_FULL && !loop_analyze(cx, loop, &counted))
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
        const Type *kept = type_kept(cx, node);
        if (kept)
            *bytes += most_bytes(cx, kept, known) + most_padding(cx);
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
