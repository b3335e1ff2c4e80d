#include "passes/analysis/pocl/origin.h"

#include "frontend/support/map.h"

enum { MAX_VARIABLES = 64 }; // that are followed from one value

typedef struct Trace {
    Context *cx;
    const Accesses *accesses;
    Map variables, buffers; // that have been followed
} Trace;

static unsigned trace_value(Trace *trace, const Node *value);

static unsigned trace_variable(Trace *trace, const Symbol *variable) {
    if (variable->is_escaped)
        return ORIGIN_ANY;
    unsigned origin = effects_is_fixed(variable) ? 0 : ORIGIN_CHANGE;
    if (variable->kind == SYMBOL_VARIABLE)
        origin |= trace_value(trace, variable->declaration->children[VARIABLE_INITIALIZER]);
    FOR_EACH (use, &variable->uses)
        if (node_is_live(*use) && (effects_use(*use) & USE_WRITE))
            origin |= trace_value(trace, node_user(effects_outermost_part(*use)));
    return origin;
}

static unsigned trace_stores(Trace *trace, const Symbol *buffer) {
    unsigned origin = 0;
    FOR_EACH (store, trace->accesses) {
        if (!store->writes || (store->address.root && store->address.root != buffer))
            continue;
        const bool is_assigned = store->kind == ACCESS_LVALUE && store->address.root;
        origin |=
            is_assigned ? ORIGIN_CHANGE | trace_value(trace, node_user(store->node)) : ORIGIN_ANY;
    }
    return origin;
}

static const Symbol *buffer_loaded(Context *cx, const Node *node) {
    Access load;
    if (!node_is_expression(node) || !node->type || !access_of(cx, node, &load))
        return NULL;
    const Symbol *root = load.address.root;
    return load.space == SPACE_GLOBAL && root && root->kind == SYMBOL_PARAMETER ? root : NULL;
}

static unsigned trace_value(Trace *trace, const Node *value) {
    unsigned origin = 0;
    for (const Node *node = value; node && origin != ORIGIN_ANY;) {
        const Symbol *buffer = buffer_loaded(trace->cx, node);
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        const Effects effects = buffer ? 0 : effects_of_node(node);
        if ((effects & (EFFECT_READS_PRIVATE | EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL)) ||
            map_count(&trace->variables) > MAX_VARIABLES)
            return ORIGIN_ANY;
        if (effects & (EFFECT_GLOBAL_ID | EFFECT_LOCAL_ID))
            origin |= ORIGIN_ID;
        if (buffer && map_add(trace->cx, &trace->buffers, buffer))
            origin |= trace_stores(trace, buffer);
        if (symbol_is_private(symbol) && map_add(trace->cx, &trace->variables, symbol))
            origin |= trace_variable(trace, symbol);
        node = buffer ? node_skip(value, node) : node_next(value, node);
    }
    return origin;
}

unsigned origin_of(Context *cx, const Accesses *accesses, const Node *value) {
    return trace_value(&(Trace){cx, .accesses = accesses}, value);
}
