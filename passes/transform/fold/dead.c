// Removes the variables that rewriting left unread, with the statements that store to them. One
// that its author left unused stays.
#include "passes/transform/fold/folder.h"

static bool can_remove(const Folder *folder, const Node *node) {
    return spelling_is_free(folder->cx, node) && pass_may_edit(folder->run, node);
}

static bool is_store_to(const Node *statement, const Symbol *symbol) {
    if (statement->kind != NODE_EXPRESSION || node_is(statement->parent->parent, NODE_BLOCK_VALUE))
        return false;
    const Node *store = node_strip(statement->children[OPERAND]);
    return expression_is_assignment(store) && effects_variable(store->children[LEFT]) == symbol;
}

// False if the variable has any other use, or a store does more than that.
static bool collect_stores(Folder *folder, const Symbol *symbol, Nodes *stores) {
    FOR_EACH (use, &symbol->uses) {
        if (!node_is_live(*use))
            continue;
        Node *statement = node_statement(*use);
        if (!is_store_to(statement, symbol))
            return false;
        if (stores->count == 0 || VECTOR_LAST(stores) != statement)
            VECTOR_PUSH(folder->cx, stores, statement);
    }
    FOR_EACH (store, stores)
        if (!fold_only_stores(folder, node_strip((*store)->children[OPERAND])) ||
            !can_remove(folder, *store))
            return false;
    return true;
}

static bool was_mentioned(const Context *cx, const Node *variable) {
    const Span scope = variable->parent->parent->span;
    for (uint32_t i = variable->span.last + 1; i <= scope.last; i++)
        if (cx->tokens->tokens.items[i].name == variable->name)
            return true;
    return false;
}

static bool died_by_rewriting(const Folder *folder, const Node *variable, const Nodes *stores) {
    if ((variable->flags & NODE_FRESH) || map_has(&folder->lost_names, variable->name))
        return true;
    FOR_EACH (store, stores)
        if (!spelling_is_touched(*store))
            return false;
    return was_mentioned(folder->cx, variable);
}

static bool is_removable(const Folder *folder, const Node *variable) {
    const Symbol *symbol = variable->symbol;
    return symbol->kind == SYMBOL_VARIABLE && !symbol->is_file_scope &&
           !symbol->type->is_volatile && symbol->type->space != SPACE_LOCAL &&
           can_remove(folder, variable);
}

static void remove_if_dead(Folder *folder, Node *variable) {
    Nodes stores = {0};
    if (!collect_stores(folder, variable->symbol, &stores) || !is_removable(folder, variable) ||
        !died_by_rewriting(folder, variable, &stores) ||
        (effects_of(variable->children[VARIABLE_INITIALIZER]) & EFFECTS_SIDE) ||
        node_holds(variable->parent->children[SPECIFIERS], NODE_MEMBERS))
        return;
    FOR_EACH (store, &stores) {
        fold_drop(folder, *store);
        edit_remove(folder->cx, *store);
    }
    fold_drop(folder, variable);
    edit_remove(folder->cx, variable);
}

void fold_dead_variables(Folder *folder) {
    // Backward, since a variable's death may be that of earlier ones.
    const Nodes *locals = &folder->run->function->symbol->locals;
    for (size_t i = locals->count; i-- > 0;)
        if (locals->items[i]->kind == NODE_VARIABLE && node_is_live(locals->items[i]))
            remove_if_dead(folder, locals->items[i]);
}
