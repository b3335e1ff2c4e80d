// A copy in reads early and a copy out writes late. No other work-item can tell, but the same one
// could, through another access to the same cell.
#include "passes/transform/stage/stage.h"

static bool shares_inner_loop(const Staging *staging, const Node *left, const Node *right) {
    for (; stretch_holder(staging->stretch, left); left = left->parent)
        if (node_is_loop(left) && !(left->flags & NODE_ITEM_LOOP) && node_contains(left, right))
            return true;
    return false;
}

// The assignment or vstoren, if it is a statement of its own; it then runs after all its operands.
static const Node *store_statement(const Access *access) {
    if (access->kind != ACCESS_VECTOR)
        return expression_store_statement(access->node);
    return node_is(node_user(access->node), NODE_EXPRESSION) ? node_user(access->node) : NULL;
}

// Whether one item may make `later` after `store`. Both point into one vector, in source order.
static bool may_follow(const Staging *staging, const Access *later, const Access *store) {
    if (access_separate(staging->run->settings, later, store))
        return false;
    if (shares_inner_loop(staging, later->node, store->node))
        return true;
    const Node *statement = store_statement(store);
    if (statement && node_contains(statement, later->node))
        return false;
    return later >= store || node_statement(later->node) == node_statement(store->node);
}

bool stage_may_move(const Staging *staging, const Accesses *all, const Access *access) {
    FOR_EACH (other, all)
        if ((other->writes && may_follow(staging, access, other)) ||
            (access->writes && may_follow(staging, other, access)))
            return false;
    return !access->writes || store_statement(access);
}
