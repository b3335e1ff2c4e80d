// Speculation: whether the points of a block that do not exist may run a tiled loop along with the
// others, on whatever their tiles and variables hold. That spares the loop a test for each point.
// Their results are dropped, so all that matters is that they do no harm. A signed sum could
// overflow for them, and is therefore computed as unsigned:
//
//     sum += a * b;    ->    sum += (uint)a * b;
#include "passes/analysis/overflow.h"
#include "passes/transform/tile/emit.h"

static bool overflows_on_data(const Nest *nest, const Node *node) {
    return overflow_is_conceivable(nest->cx, node) && nest_variation(nest, node) & VARIES_WITH_DATA;
}

static bool calls_what_may_overflow(Context *cx, const Node *node) {
    const Node *callee = node->kind == NODE_CALL ? call_definition(node) : NULL;
    const Nodes functions = callee ? function_with_callees(cx, callee) : (Nodes){0};
    FOR_EACH (function, &functions)
        FOR_EACH_NODE (part, *function)
            if (overflow_is_conceivable(cx, part))
                return true;
    return false;
}

static bool is_harmless(const Tiling *tiling, const Stage *stage, const Node *node) {
    const Nest *nest = &tiling->nest;
    const Effects harmful = EFFECTS_READ | EFFECTS_WRITE | EFFECT_MAY_TRAP | EFFECT_GLOBAL_ID;
    if (effects_of_node(node) & harmful || calls_what_may_overflow(nest->cx, node))
        return false;
    if (node->kind != NODE_NAME)
        return !overflows_on_data(nest, node) || overflow_is_avoidable(nest->cx, node);
    if (!(nest_variation(nest, node) & VARIES_WITH_DATA))
        return tiling_is_common(tiling, node);
    return expand_can_zero(node->type) ||
           node_contains(stage->counted.loop, node->symbol->declaration);
}

// The nodes that run in the loop once its operands have left memory, outer ones first.
static Nodes remaining_nodes(const Nest *nest, const Stage *stage) {
    const Node *body = loop_body(stage->counted.loop);
    Map moved = {0};
    Nodes nodes = {0};
    FOR_EACH (operand, &stage->operands)
        FOR_EACH (access, &operand->accesses)
            if (operand->placement != IN_MEMORY)
                map_add(nest->cx, &moved, access->node);
    for (Node *node = (Node *)body; node;) {
        const bool is_gone =
            map_has(&moved, node) || (node->parent == body && nest_is_definition(nest, node));
        if (!is_gone)
            VECTOR_PUSH(nest->cx, &nodes, node);
        node = is_gone ? node_skip(body, node) : node_next(body, node);
    }
    return nodes;
}

bool stage_can_speculate(const Tiling *tiling, const Stage *stage) {
    const Nodes nodes = remaining_nodes(&tiling->nest, stage);
    FOR_EACH (node, &nodes)
        if (!is_harmless(tiling, stage, *node))
            return false;
    return true;
}

Nodes stage_signed_operations(const Nest *nest, const Stage *stage) {
    const Nodes nodes = remaining_nodes(nest, stage);
    Nodes found = {0};
    FOR_EACH (node, &nodes)
        if (overflows_on_data(nest, *node))
            VECTOR_PUSH(nest->cx, &found, *node);
    return found;
}
