#include "passes/plan/profile/recurrence.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/effects.h"

// The statement that assigns the variable, with the `if` around it, as in `if (a > m) m = a;`.
static const Node *update_of(const Node *write, const Node *loop) {
    const Node *statement = node_statement(write);
    const Node *branch = node_enclosing(statement, NODE_IF);
    return branch && node_contains(loop, branch) ? branch : statement;
}

// As in `hash = hash * 31 + c`, where the order of the trips matters.
static bool is_scrambled(const Node *use, const Node *update) {
    for (const Node *user = use->parent; user != update; user = user->parent)
        if (user->op == OP_SHIFT_LEFT || user->op == OP_SHIFT_RIGHT || user->op == OP_MULTIPLY ||
            user->op == OP_DIVIDE || user->op == OP_REMAINDER || user->kind == NODE_INDEX ||
            (user->kind == NODE_CALL && !call_is(user, "min") && !call_is(user, "max")))
            return true;
    return false;
}

// Whether the loop uses it for nothing but its own update.
static bool only_accumulates(const Symbol *variable, const Node *loop) {
    const Node *update = NULL;
    FOR_EACH (use, &variable->uses)
        if (!update && node_contains(loop, *use) && (effects_use(*use) & USE_WRITE))
            update = update_of(*use, loop);
    FOR_EACH (use, &variable->uses)
        if (node_contains(loop, *use) &&
            (!node_contains(update, *use) || is_scrambled(*use, update)))
            return false;
    return true;
}

// One that is declared outside the loop may still be a temporary, which each trip starts anew.
static bool is_carried(const Node *first_use, const Node *loop) {
    const Node *user = node_user(first_use);
    if (!effects_writes(loop_body(loop), first_use->symbol))
        return false;
    if (!node_is(user, NODE_ASSIGN) || effects_use(first_use) != USE_WRITE)
        return true;
    FOR_EACH_NODE (node, user->children[RIGHT])
        if (node->kind == NODE_NAME && node->symbol == first_use->symbol)
            return true;
    return update_of(first_use, loop)->kind == NODE_IF;
}

Recurrence recurrence_of(Context *cx, const Node *loop, const Map *ignored, bool may_regroup) {
    Recurrence slowest = RECURRENCE_REDUCTION;
    Map seen = {0};
    FOR_EACH_NODE (node, loop_body(loop)) {
        const Symbol *variable = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!variable || !symbol_is_private(variable) || !map_add(cx, &seen, variable) ||
            map_has(ignored, variable) || node_contains(loop, variable->declaration) ||
            !is_carried(node, loop))
            continue;
        const bool is_float = type_is_floating(type_lane(variable->type));
        if ((!is_float || may_regroup) && only_accumulates(variable, loop))
            continue;
        if (is_float)
            return RECURRENCE_FLOAT;
        slowest = RECURRENCE_INTEGER;
    }
    return slowest;
}
