// Speculation: whether the points of a block that do not exist may run a tiled loop along with the
// others, on whatever their tiles and variables hold. That spares the loop a test for each point.
// Their results are dropped, so all that matters is that they do no harm. A signed sum could
// overflow for them, and is therefore computed as unsigned:
//
//     sum += a * b;    ->    sum += (uint)a * b;
#include "passes/transform/tile/emit.h"

// ---- Signed arithmetic ----

// The type in which the node adds, subtracts, multiplies or negates; NULL if it does none of these.
static const Type *arithmetic_type(Context *cx, const Node *node) {
    const bool is_operation = node->kind == NODE_BINARY || node->kind == NODE_ASSIGN ||
                              node->kind == NODE_UNARY || node->kind == NODE_POSTFIX;
    const bool grows = node->op == OP_ADD || node->op == OP_SUBTRACT || node->op == OP_MULTIPLY ||
                       node->op == OP_NEGATE || node->op == OP_INCREMENT ||
                       node->op == OP_DECREMENT;
    if (!is_operation || !grows)
        return NULL;
    const Type *common =
        node->kind == NODE_ASSIGN ? type_common(cx, node->type, node->children[RIGHT]->type) : NULL;
    return common ? common : node->type;
}

static bool may_overflow(Context *cx, const Node *node) {
    const Type *type = arithmetic_type(cx, node);
    return type && (type->kind == TYPE_UNKNOWN || type->kind == TYPE_POINTER || type->is_enum ||
                    (type_is_signed(type_lane(type)) &&
                     (type->kind == TYPE_VECTOR || type_bits(type) >= 32)));
}

static bool can_be_unsigned(Context *cx, const Node *node) {
    const Type *type = arithmetic_type(cx, node);
    const bool is_increment = node->op == OP_INCREMENT || node->op == OP_DECREMENT;
    return type_is_signed(type) && !type->has_device_width && !type->is_enum &&
           (!is_increment || node_user(node)->kind == NODE_EXPRESSION);
}

static bool overflows_on_data(const Nest *nest, const Node *node) {
    return may_overflow(nest->cx, node) && nest_variation(nest, node) & VARIES_WITH_DATA;
}

// ---- Check ----

static bool calls_what_may_overflow(Context *cx, const Node *node) {
    const Node *callee = node->kind == NODE_CALL ? call_definition(node) : NULL;
    const Nodes functions = callee ? function_with_callees(cx, callee) : (Nodes){0};
    FOR_EACH (function, &functions)
        FOR_EACH_NODE (part, *function)
            if (may_overflow(cx, part))
                return true;
    return false;
}

static bool is_harmless(const Tiling *tiling, const Stage *stage, const Node *node) {
    const Nest *nest = &tiling->nest;
    const Effects harmful = EFFECTS_READ | EFFECTS_WRITE | EFFECT_MAY_TRAP | EFFECT_GLOBAL_ID;
    if (effects_of_node(node) & harmful || calls_what_may_overflow(nest->cx, node))
        return false;
    if (node->kind != NODE_NAME)
        return !overflows_on_data(nest, node) || can_be_unsigned(nest->cx, node);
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

// ---- Rewrite ----

Nodes stage_signed_operations(const Nest *nest, const Stage *stage) {
    const Nodes nodes = remaining_nodes(nest, stage);
    Nodes found = {0};
    FOR_EACH (node, &nodes)
        if (overflows_on_data(nest, *node))
            VECTOR_PUSH(nest->cx, &found, *node);
    return found;
}

// An operation whose user is made unsigned too hands its result on as it is.
void speculate_unsigned(Context *cx, const Nodes *operations) {
    Map widths = {0}, fed = {0};
    FOR_EACH (node, operations)
        map_put(cx, &widths, *node,
                (void *)type_integer(type_bits(arithmetic_type(cx, *node)), false));
    for (size_t i = operations->count; i--;) {
        Node *node = operations->items[i], *user = node_user(node);
        const Type *type = map_get(&widths, node), *own = type_unqualified(cx, node->type);
        if (node->op == OP_INCREMENT || node->op == OP_DECREMENT) {
            edit_replace(cx, node,
                         build_assign(cx, node->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT,
                                      node->children[OPERAND],
                                      build_value(cx, value_of_integer(type, 1))));
            continue;
        }
        Node *operand = node->children[node->kind == NODE_ASSIGN ? RIGHT : LEFT];
        if (!map_has(&fed, node))
            edit_replace(cx, operand,
                         quote_expression(cx, "($1)$2", build_type(cx, type), operand));
        if (node->kind == NODE_ASSIGN)
            continue;
        if (map_get(&widths, user) == type)
            map_add(cx, &fed, user);
        else
            edit_replace(cx, node, quote_expression(cx, "($1)$2", build_type(cx, own), node));
    }
}
