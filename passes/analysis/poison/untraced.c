// Asks of each divisor and conversion, in a function and in each call of its helpers.
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison.h"
#include "passes/analysis/poison/constancy.h"
#include "passes/analysis/poison/hazard.h"

static bool is_hazard(Context *cx, const Node *node) {
    if (!node_is_expression(node) || !node->type)
        return false;
    const bool divides = hazard_is_divisor(node) && type_is_integer(type_lane(node->parent->type));
    return (divides || hazard_integer_made_of(cx, node) || hazard_updates_through_float(node)) &&
           !loop_evaluate(node, &(Value){0});
}

static bool holds_hazard(Context *cx, const Node *code) {
    const Nodes parts = function_with_callees(cx, code);
    FOR_EACH (part, &parts)
        FOR_EACH_NODE (node, *part)
            if (is_hazard(cx, node))
                return true;
    return false;
}

static const Node *find_in(Context *cx, Activation *activation, const Node *function) {
    FOR_EACH_NODE (node, function) {
        if (is_hazard(cx, node) && constancy_of(activation, node) == CONSTANCY_UNTRACED)
            return node;
        if (!call_definition(node) || !holds_hazard(cx, call_definition(node)))
            continue;
        Activation *callee = constancy_enter(activation, node);
        const Node *found = callee ? find_in(cx, callee, call_definition(node)) : node;
        if (found)
            return found;
    }
    return NULL;
}

const Node *poison_find_untraced(Context *cx, const Node *function) {
    return holds_hazard(cx, function) ? find_in(cx, constancy_begin(cx, function), function) : NULL;
}
