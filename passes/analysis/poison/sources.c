#include "passes/analysis/poison/sources.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/access.h"

bool sources_is_argument(const Node *source) {
    const Builtin *builtin = call_builtin(source->parent);
    return source->parent->kind == NODE_CALL && !(builtin && builtin->family == BUILTIN_STORE);
}

static void add_values(Context *cx, const Node *value, Nodes *sources) {
    if (!value)
        return;
    if (value->kind == NODE_INITIALIZERS || value->kind == NODE_DESIGNATED ||
        value->kind == NODE_COMPOUND_LITERAL) {
        FOR_EACH_CHILD (item, value)
            add_values(cx, item, sources);
    } else if (node_is_expression(value) && value->type &&
               type_is_arithmetic(type_lane(value->type))) {
        VECTOR_PUSH(cx, sources, (Node *)value);
    }
}

static void add_arguments(Context *cx, const Node *call, Nodes *sources) {
    for (uint32_t i = 1; i < call->count; i++)
        add_values(cx, call->children[i], sources);
}

// The value that a plain assignment gives to the lvalue, or NULL.
static const Node *value_given(const Node *lvalue) {
    const Node *user = node_user(lvalue);
    return node_is(user, NODE_ASSIGN) && user->op == OP_NONE &&
                   node_strip(user->children[LEFT]) == lvalue
               ? user->children[RIGHT]
               : NULL;
}

static void add_own_writes(Context *cx, const Symbol *variable, Nodes *sources) {
    if (variable->declaration->kind == NODE_VARIABLE)
        add_values(cx, variable->declaration->children[VARIABLE_INITIALIZER], sources);
    FOR_EACH (use, &variable->uses)
        if (node_is_live(*use))
            add_values(cx, value_given(effects_outermost_part(*use)), sources);
}

// NULL stands for any variable whose address is taken.
static bool may_be_same(const Symbol *left, const Symbol *right) {
    return !left || !right || left == right;
}

static const Symbol *variable_at(Address address) {
    return address.root && address.root->type->kind != TYPE_POINTER ? address.root : NULL;
}

static bool is_handed_over(Context *cx, const Node *call, const Symbol *variable) {
    for (uint32_t i = 1; i < call->count; i++) {
        const Node *argument = call->children[i];
        if (argument->type->record ||
            (type_is_address(argument->type) &&
             may_be_same(variable, variable_at(address_of_pointer(cx, argument)))))
            return true;
    }
    return false;
}

static void add_pointed_writes(Context *cx, const Node *function, const Symbol *variable,
                               Nodes *sources) {
    FOR_EACH_NODE (node, function) {
        if (node->kind == NODE_VARIABLE && symbol_is_private(node->symbol) &&
            node->symbol->is_escaped && may_be_same(variable, node->symbol))
            add_own_writes(cx, node->symbol, sources);
        Access access;
        if (!(effects_of_node(node) & EFFECT_WRITES_PRIVATE) || effects_variable(node))
            continue;
        if (!access_of(cx, node, &access)) {
            if (node->kind == NODE_CALL && is_handed_over(cx, node, variable))
                add_arguments(cx, node, sources);
        } else if (may_be_same(variable, variable_at(access.address))) {
            add_values(cx, node->kind == NODE_CALL ? node->children[1] : value_given(node),
                       sources);
        }
    }
}

static void add_stores(Context *cx, const Node *load, Nodes *sources) {
    const Symbol *base =
        load->kind == NODE_INDEX ? expression_symbol(load->children[INDEX_BASE]) : NULL;
    for (size_t i = 0; base && i < base->uses.count; i++) {
        const Node *use = base->uses.items[i];
        const Node *cell = node_is_live(use) ? node_user(use) : NULL;
        if (cell && value_given(cell) && node_equal(cell, load))
            add_values(cx, value_given(cell), sources);
    }
}

// Only by a branch can a helper give a constant for some arguments and not for others.
static bool may_choose(Context *cx, const Node *call) {
    const Nodes parts = function_with_callees(cx, call);
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (node, parts.items[i])
            if (node_is_choice(node) || node->kind == NODE_SWITCH)
                return true;
    return false;
}

Nodes sources_of(Context *cx, const Node *expression) {
    Nodes sources = {0};
    const Symbol *variable = effects_variable(expression);
    const bool is_private = symbol_is_private(variable);
    if (expression->kind == NODE_CALL) {
        if (call_definition(expression) && may_choose(cx, expression))
            add_arguments(cx, expression, &sources);
    } else if (is_private ? variable->is_escaped
                          : effects_of_node(expression) & EFFECT_READS_PRIVATE) {
        Access access;
        if (!is_private)
            variable = access_of(cx, expression, &access) ? variable_at(access.address) : NULL;
        add_pointed_writes(cx, node_enclosing(expression, NODE_FUNCTION), variable, &sources);
    } else if (is_private) {
        add_own_writes(cx, variable, &sources);
    } else {
        add_stores(cx, expression, &sources);
    }
    return sources;
}
