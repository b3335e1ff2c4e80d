#include "passes/analysis/poison/hazard.h"

#include <string.h>

#include "frontend/sema/builtin.h"
#include "frontend/sema/sema.h"
#include "passes/analysis/effects.h"

bool hazard_is_divisor(const Node *node) {
    const Node *user = node->parent;
    return (user->op == OP_DIVIDE || user->op == OP_REMAINDER) && node == user->children[RIGHT];
}

bool hazard_is_guessed(const Node *node) {
    const Node *user = node->parent;
    if (user->kind == NODE_CALL)
        return !call_builtin(user) && symbol_is_overloaded(expression_symbol(user->children[0]));
    return user->kind == NODE_INITIALIZERS || user->kind == NODE_DESIGNATED;
}

// Whether each item up to this one stands for the member in its place.
static bool is_in_place(const Node *item, const Type *record) {
    for (uint32_t i = 0; i <= node_index(item); i++)
        if (i >= record->record->members.count ||
            !initializer_gives_one(item->parent->children[i],
                                   record->record->members.items[i].type))
            return false;
    return true;
}

// The element or member that an item of a list stands for, past all arrays. Where its place does
// not tell, that may be an int.
static const Type *initialized_type(const Node *item) {
    const Node *entry = item->parent->kind == NODE_DESIGNATED ? item->parent : item;
    const Node *list = entry->parent, *owner = list->parent;
    const Type *whole = owner->kind == NODE_INITIALIZERS || owner->kind == NODE_DESIGNATED
                            ? initialized_type(list)
                        : owner->kind == NODE_VARIABLE ? owner->symbol->type
                                                       : owner->type;
    const Type *type = whole ? type_innermost(whole) : NULL;
    if (!type || !type->record)
        return type;
    if (whole->kind == TYPE_ARRAY && item->kind == NODE_INITIALIZERS)
        return type;
    return whole->kind == TYPE_STRUCT && is_in_place(entry, type)
               ? type_innermost(type->record->members.items[node_index(entry)].type)
               : type_basic(TYPE_INT);
}

// Of a call that may run any of several overloads: an integer that one takes there, or NULL.
static const Type *overloaded_type(Context *cx, const Node *argument) {
    const Nodes overloads = call_candidates(cx, argument->parent);
    const uint32_t place = node_index(argument) - 1;
    FOR_EACH (overload, &overloads) {
        const Type *function = (*overload)->type;
        if (function->length + 1 == argument->parent->count &&
            type_is_integer(type_lane(function->parameters[place])))
            return function->parameters[place];
    }
    return NULL;
}

// The type to which the expression's value is converted without saturation, or NULL.
static const Type *destination_of(Context *cx, const Node *node) {
    const Node *user = node->parent;
    switch (user->kind) {
    case NODE_CAST:
    case NODE_VECTOR:
        return user->type;
    case NODE_INITIALIZERS:
    case NODE_DESIGNATED:
        return initialized_type(node);
    case NODE_ASSIGN:
        return user->op == OP_NONE ? user->type : NULL;
    case NODE_VARIABLE:
        return user->symbol->type;
    case NODE_RETURN:
        return node_enclosing(user, NODE_FUNCTION)->type->element;
    case NODE_CALL:
        if (hazard_is_guessed(node))
            return overloaded_type(cx, node);
        if (!call_builtin(user) || call_builtin(user)->family != BUILTIN_CONVERT)
            return call_parameter_type(cx, user, node_index(node) - 1);
        return strstr(call_name(user), "_sat") ? NULL : user->type;
    default:
        return NULL;
    }
}

bool hazard_updates_through_float(const Node *node) {
    return node->kind == NODE_ASSIGN && node->op != OP_NONE && type_is_integer(node->type) &&
           type_is_floating(node->children[RIGHT]->type);
}

const Type *hazard_integer_made_of(Context *cx, const Node *node) {
    const Type *destination =
        type_is_floating(type_lane(node->type)) ? destination_of(cx, node) : NULL;
    return destination && type_is_integer(type_lane(destination)) ? type_lane(destination) : NULL;
}
