#include "passes/analysis/poison/writer.h"

#include "passes/analysis/effects.h"

static const Node *last_writer_within(const Node *statement, const Symbol *variable) {
    while (statement->kind == NODE_BLOCK && statement->count) {
        uint32_t last = statement->count - 1;
        while (last > 0 && !effects_writes(statement->children[last], variable))
            last--;
        statement = statement->children[last];
    }
    return statement;
}

// Whether its own expression or declaration may write the variable first. An assignment that it is
// part of comes later.
static bool is_written_beside(const Node *name) {
    const Node *statement = node_statement(name);
    const Node *whole =
        statement->kind == NODE_DECLARATION ? statement : node_child_holding(statement, name);
    FOR_EACH_NODE (node, whole)
        if (expression_is_assignment(node) && !node_contains(node, name) &&
            effects_variable(node->children[LEFT]) == name->symbol)
            return true;
    return false;
}

const Node *writer_last(const Node *name, int *fuel) {
    if (is_written_beside(name))
        return NULL;
    for (const Node *node = node_statement(name); node && node->parent; node = node->parent) {
        const Node *parent = node->parent;
        const Node *before = parent->kind == NODE_IF ? parent->children[IF_CONDITION] : parent;
        if (parent->kind != NODE_BLOCK && effects_writes(before, name->symbol))
            return NULL;
        for (uint32_t i = parent->kind == NODE_BLOCK ? node_index(node) : 0; i-- > 0;) {
            if ((*fuel)-- <= 0)
                return NULL;
            if (effects_writes(parent->children[i], name->symbol))
                return last_writer_within(parent->children[i], name->symbol);
        }
    }
    return NULL;
}

const Node *writer_write(const Node *statement) {
    const Node *write = node_is(statement, NODE_EXPRESSION) ? statement->children[OPERAND] : NULL;
    return write && expression_is_assignment(write) ? write : NULL;
}

const Node *writer_last_value(const Node *name, int *fuel) {
    const Node *write = writer_write(writer_last(name, fuel));
    const bool is_plain = node_is(write, NODE_ASSIGN) && write->op == OP_NONE &&
                          expression_symbol(write->children[LEFT]) == name->symbol;
    if (!is_plain || name->symbol->is_escaped)
        return NULL;
    const Node *function = node_enclosing(name, NODE_FUNCTION);
    for (const Node *node = write; node && node != name; node = node_next(function, node))
        if (node_is_statement(node) && (effects_of_node(node) & EFFECTS_ENTRY))
            return NULL;
    return write->children[RIGHT];
}
