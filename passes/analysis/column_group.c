// A stretch is a run of statements in which a group may pass no barrier, in a block that has one.
#include "passes/analysis/column_group.h"

#include "frontend/support/map.h"
#include "passes/analysis/access.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"

typedef struct Stretch {
    Map read, written; // by root
    bool updates, has_loop;
} Stretch;

bool column_group_is_possible(Context *cx, const Node *kernel) {
    int64_t size[GROUP_DIMENSIONS];
    return group_id_dimensions(cx, kernel) > 1 && !(group_is_fixed(kernel, size) && size[0] > 1);
}

static bool waits(const Node *code) {
    return effects_of(code) & EFFECT_BARRIER;
}

// Whether some node of the code, or of the functions that it calls, is such.
static bool holds(Context *cx, const Node *code, bool (*is_such)(Context *cx, const Node *node)) {
    FOR_EACH_NODE (node, code) {
        if (is_such(cx, node))
            return true;
        const Nodes callees = call_candidates(cx, node);
        FOR_EACH (callee, &callees) {
            const Nodes functions = function_with_callees(cx, *callee);
            FOR_EACH (function, &functions)
                FOR_EACH_NODE (part, *function)
                    if (is_such(cx, part))
                        return true;
        }
    }
    return false;
}

static bool may_precede_barrier(const Node *node) {
    for (; node->kind != NODE_FUNCTION; node = node->parent) {
        const Node *parent = node->parent;
        if (node_is_loop(parent) && waits(parent))
            return true;
        for (uint32_t i = node_index(node) + 1; i < parent->count; i++)
            if (waits(parent->children[i]))
                return true;
    }
    return false;
}

static bool may_choose_barrier(Context *cx, const Node *node) {
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        return waits(loop_of_jump(node));
    if (node->kind == NODE_RETURN)
        return may_precede_barrier(node);
    return (node_is_choice(node) || (loop_repeats(node) && !loop_has_constant_trips(cx, node))) &&
           waits(node);
}

// Global buffers count as one, unless they are `restrict`.
static void extend(Context *cx, Stretch *stretch, const Node *statement) {
    stretch->has_loop |= holds(cx, statement, loop_has_constant_trips);
    stretch->updates |= (effects_of(statement) & EFFECT_ATOMIC) != 0;
    const Accesses accesses = accesses_of(cx, statement);
    FOR_EACH (access, &accesses) {
        const Symbol *base = access->address.root;
        const bool is_apart = base && (access->space != SPACE_GLOBAL || base->type->is_restrict);
        const void *root = is_apart ? (const void *)base : stretch;
        if (access->reads)
            map_add(cx, &stretch->read, root);
        if (access->writes)
            map_add(cx, &stretch->written, root);
        stretch->updates |= map_has(&stretch->read, root) && map_has(&stretch->written, root);
    }
}

static bool relies_on_loop(Context *cx, const Node *block) {
    const Node *loop = node_enclosing_loop(block);
    const bool may_be_unrolled = loop_has_constant_trips(cx, loop);
    // PoCL starts and ends each trip with a barrier.
    if (loop && !may_be_unrolled && !holds(cx, loop_body(loop), may_choose_barrier))
        return false;
    Stretch stretch = {.has_loop = may_be_unrolled};
    FOR_EACH_CHILD (statement, block) {
        if (waits(statement))
            stretch.has_loop |= loop_has_constant_trips(cx, statement);
        else
            extend(cx, &stretch, statement);
        if (stretch.updates && stretch.has_loop)
            return true;
        if (waits(statement) && !holds(cx, statement, may_choose_barrier))
            stretch =
                (Stretch){.has_loop = may_be_unrolled || loop_has_constant_trips(cx, statement)};
    }
    return false;
}

bool column_group_relies_on_loop(Context *cx, const Node *kernel) {
    if (!column_group_is_possible(cx, kernel) || !holds(cx, kernel, may_choose_barrier))
        return false;
    const Nodes functions = function_with_callees(cx, kernel);
    FOR_EACH (function, &functions)
        FOR_EACH_NODE (node, *function)
            if (node->kind == NODE_BLOCK && waits(node) && relies_on_loop(cx, node))
                return true;
    return false;
}
