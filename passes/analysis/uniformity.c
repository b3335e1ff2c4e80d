// A variable varies as the values that it is given do, and as the branches and loops do that lie
// between its declaration and an assignment to it. Both are found together, by sweeping the
// function until nothing grows.
#include "passes/analysis/uniformity.h"

#include <limits.h>

#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/framework/annotation.h"

// Past this many sweeps every changed variable is taken to vary, which keeps the time linear.
enum { MAX_SWEEPS = 12 };

struct Uniformity {
    Context *cx;
    const Node *function;
    Map values;                  // of each Symbol
    Map entries;                 // of a Node: who enters it, given that all reach its parent
    Map tangles;                 // the statements that hold both a goto and its label
    Map returned;                // of a statement: who has returned before it
    uint64_t uniform_parameters; // of a helper, as bits by their places
    bool has_grown;
};

static Dimensions recorded(const Map *map, const void *key) {
    const Dimensions *dimensions = map_get(map, key);
    return dimensions ? *dimensions : 0;
}

static bool record(Uniformity *uniformity, Map *map, const void *key, Dimensions dimensions) {
    if (!key || !(dimensions & ~recorded(map, key)))
        return false;
    if (!map_has(map, key))
        map_put(uniformity->cx, map, key, NEW(uniformity->cx, Dimensions));
    *(Dimensions *)map_get(map, key) |= dimensions;
    uniformity->has_grown = true;
    return true;
}

static Dimensions of_one_node(const Uniformity *uniformity, const Node *node) {
    if (node->kind == NODE_NAME || node->kind == NODE_VARIABLE)
        return recorded(&uniformity->values, node->symbol);
    const Query query = node->kind == NODE_CALL ? query_of(node) : (Query){0};
    if (query_is_id(query.kind))
        return query.dimension < 0 ? ALL_DIMENSIONS : 1U << query.dimension;
    const Effects effects = effects_of_node(node);
    if (effects & (EFFECT_ATOMIC | EFFECT_VOLATILE | EFFECT_UNKNOWN))
        return ALL_DIMENSIONS;
    if (node->kind != NODE_CALL)
        return 0;
    const Builtin *builtin = call_builtin(node);
    if (builtin)
        return builtin->family == BUILTIN_COLLECTIVE ? ALL_DIMENSIONS : 0;
    const bool asks = effects & (EFFECT_GLOBAL_ID | EFFECT_LOCAL_ID | EFFECT_COLLECTIVE);
    return asks ? ALL_DIMENSIONS : 0;
}

Dimensions uniformity_of(const Uniformity *uniformity, const Node *node) {
    Dimensions dimensions = 0;
    const Node *part = node;
    while (part && dimensions != ALL_DIMENSIONS) {
        const bool is_settled = part->kind == NODE_SIZEOF ||
                                (node_is_binary(part, OP_DIVIDE) && (part->flags & NODE_UNIFORM));
        dimensions |= of_one_node(uniformity, part);
        part = is_settled ? node_skip(node, part) : node_next(node, part);
    }
    return dimensions;
}

Dimensions uniformity_of_symbol(const Uniformity *uniformity, const Symbol *symbol) {
    return recorded(&uniformity->values, symbol);
}

// Of reaching `node`, given that all reach its ancestor `top`.
static Dimensions control_below(const Uniformity *uniformity, const Node *node, const Node *top) {
    Dimensions dimensions = 0;
    for (; node && node != top; node = node->parent)
        dimensions |= recorded(&uniformity->entries, node);
    return dimensions;
}

Dimensions uniformity_of_control(const Uniformity *uniformity, const Node *node) {
    return control_below(uniformity, node, NULL) |
           recorded(&uniformity->returned, node_statement(node));
}

bool uniformity_raise(Uniformity *uniformity, const Symbol *symbol, Dimensions dimensions) {
    return symbol_is_private(symbol) && record(uniformity, &uniformity->values, symbol, dimensions);
}

// Marks the children from `first` on as entered only under `test`.
static void visit_branch(Uniformity *uniformity, const Node *node, const Node *test,
                         uint32_t first) {
    if (!test || (node->flags & NODE_UNIFORM))
        return;
    const Dimensions dimensions = uniformity_of(uniformity, test);
    if (node_is_loop(node)) {
        record(uniformity, &uniformity->entries, node, dimensions);
        return;
    }
    for (uint32_t i = first; i < node->count; i++)
        record(uniformity, &uniformity->entries, node->children[i], dimensions);
}

static void visit_jump(Uniformity *uniformity, const Node *jump) {
    const Node *target = loop_of_jump(jump);
    if (!target)
        return;
    const Node *cut_short = jump->kind == NODE_CONTINUE ? loop_body(target) : target;
    record(uniformity, &uniformity->entries, cut_short, control_below(uniformity, jump, target));
}

static Dimensions visit_return(Uniformity *uniformity, const Node *jump) {
    for (const Node *loop = jump->parent; loop; loop = loop->parent)
        if (node_is_loop(loop))
            record(uniformity, &uniformity->entries, loop, control_below(uniformity, jump, loop));
    return control_below(uniformity, jump, NULL);
}

static bool is_in_tangle(const Uniformity *uniformity, const Node *node) {
    while (node && !map_has(&uniformity->tangles, node))
        node = node->parent;
    return node != NULL;
}

Dimensions uniformity_of_write(const Uniformity *uniformity, const Node *write) {
    const Symbol *symbol = effects_variable(write->children[OPERAND]);
    const Node *declaration = symbol->declaration;
    const Node *scope = symbol->kind == SYMBOL_VARIABLE ? declaration->parent->parent : NULL;
    if (scope && node_is(scope->parent, NODE_SWITCH))
        scope = scope->parent;
    return is_in_tangle(uniformity, write) ? ALL_DIMENSIONS
                                           : control_below(uniformity, write, scope);
}

static void visit_write(Uniformity *uniformity, const Node *write) {
    const Symbol *symbol = effects_variable(write->children[OPERAND]);
    if (symbol_is_private(symbol))
        uniformity_raise(uniformity, symbol,
                         uniformity_of(uniformity, write) | uniformity_of_write(uniformity, write));
}

// Events escape to wait_group_events(), and still belong to the whole group.
static bool holds_events(const Type *type) {
    const Type *element = type->kind == TYPE_ARRAY ? type->element : type;
    return element->kind == TYPE_HANDLE;
}

// Arguments and parameters are both children from 1 on. Those past the 63rd have no bit.
static uint64_t bit_of(const Node *child) {
    return node_index(child) < sizeof(uint64_t) * CHAR_BIT ? (uint64_t)1 << node_index(child) : 0;
}

static void visit_declared(Uniformity *uniformity, const Node *node, bool distrusts_changes) {
    const Symbol *symbol = node->symbol;
    if (!symbol_is_private(symbol))
        return;
    const bool is_foreign = node->kind == NODE_PARAMETER &&
                            !symbol_is_entry_point(uniformity->function->symbol) &&
                            !(uniformity->uniform_parameters & bit_of(node));
    const bool is_hidden =
        symbol->is_escaped && !symbol->type->is_const && !holds_events(symbol->type);
    if (is_foreign || is_hidden || (distrusts_changes && symbol->is_changed))
        uniformity_raise(uniformity, symbol, ALL_DIMENSIONS);
    else if (node->kind == NODE_VARIABLE)
        uniformity_raise(uniformity, symbol, uniformity_of(uniformity, node));
}

static void visit(Uniformity *uniformity, const Node *node, bool distrusts_changes) {
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_PARAMETER:
        visit_declared(uniformity, node, distrusts_changes);
        break;
    case NODE_ASSIGN:
    case NODE_UNARY:
    case NODE_POSTFIX:
        if (expression_is_assignment(node))
            visit_write(uniformity, node);
        break;
    case NODE_BINARY:
        if (expression_is_logical(node))
            visit_branch(uniformity, node, node->children[LEFT], RIGHT);
        break;
    case NODE_IF:
    case NODE_CONDITIONAL:
    case NODE_SWITCH:
        visit_branch(uniformity, node, node->children[IF_CONDITION], IF_THEN);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        visit_jump(uniformity, node);
        break;
    default:
        if (node_is_loop(node))
            visit_branch(uniformity, node, loop_condition(node), 0);
    }
}

void uniformity_propagate(Uniformity *uniformity) {
    int sweeps = 0;
    do {
        const bool distrusts_changes = ++sweeps > MAX_SWEEPS;
        Dimensions returned = 0;
        uniformity->has_grown = false;
        FOR_EACH_NODE (node, uniformity->function) {
            if (node_is_statement(node))
                record(uniformity, &uniformity->returned, node, returned);
            if (node->kind == NODE_RETURN)
                returned |= visit_return(uniformity, node);
            visit(uniformity, node, distrusts_changes);
        }
    } while (uniformity->has_grown);
}

// Work-items may take any path through the statement that a goto stays in, and meet at its end.
static void find_tangles(Uniformity *uniformity) {
    Map labels = {0}; // by name
    FOR_EACH_NODE (node, uniformity->function)
        if (node->kind == NODE_LABEL)
            map_put(uniformity->cx, &labels, node->name, node);
    FOR_EACH_NODE (node, uniformity->function) {
        if (node->kind != NODE_GOTO)
            continue;
        const Node *label = map_get(&labels, node->name), *tangle = node;
        while (tangle != uniformity->function && !(label && node_contains(tangle, label)))
            tangle = tangle->parent;
        map_add(uniformity->cx, &uniformity->tangles, tangle);
        record(uniformity, &uniformity->entries, tangle, ALL_DIMENSIONS);
    }
}

Uniformity *uniformity_analyze_call(Context *cx, const Node *function, uint64_t arguments) {
    Uniformity *uniformity = NEW(cx, Uniformity);
    *uniformity = (Uniformity){cx, function, .uniform_parameters = arguments};
    if (effects_of(function) & EFFECT_GOTO)
        find_tangles(uniformity);
    uniformity_propagate(uniformity);
    return uniformity;
}

Uniformity *uniformity_analyze(Context *cx, const Node *function) {
    return uniformity_analyze_call(cx, function, 0);
}

uint64_t uniformity_of_arguments(const Uniformity *uniformity, const Node *call) {
    uint64_t arguments = 0;
    for (uint32_t i = 1; i < call->count; i++)
        if (!uniformity_of(uniformity, call->children[i]))
            arguments |= bit_of(call->children[i]);
    return arguments;
}
