#include "passes/rewrite/cells.h"

#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"

static Node *build_move(Context *cx, Node *entry, const Node *target, const Node *value) {
    Node *move = quote_statement(cx, "$1 = $2;", node_clone(cx, target), node_clone(cx, value));
    return entry ? quote_statement(cx, "if ($1) $2", entry, move) : move;
}

static void replace_cell(Context *cx, const Cell *cell, Node *entry, Transfers *transfers) {
    const Type *type = type_unqualified(cx, cell->accesses.items[0].type);
    const bool is_const = !entry && !cell->is_written && !cell->is_reassigned;
    const Node *variable = build_name(cx, cell->name, type);
    Node *first =
        entry ? build_conversion(cx, type, build_int(cx, 0)) : node_clone(cx, cell->lvalue);
    VECTOR_PUSH(cx, &transfers->loads,
                build_declaration(cx, type_qualified(cx, type, SPACE_PRIVATE, is_const), cell->name,
                                  first));
    if (entry)
        VECTOR_PUSH(cx, &transfers->loads, build_move(cx, entry, variable, cell->lvalue));
    if (cell->is_written)
        VECTOR_PUSH(cx, &transfers->stores, build_move(cx, entry, cell->lvalue, variable));
    FOR_EACH (access, &cell->accesses)
        edit_replace(cx, access->node, node_clone(cx, variable));
}

Transfers cells_replace(Context *cx, const Cells *cells, const Node *loop, Node *entry) {
    Transfers transfers = {0};
    FOR_EACH (cell, cells)
        replace_cell(cx, cell, entry, &transfers);
    const Nodes returns = node_collect(cx, loop, NODE_RETURN);
    FOR_EACH (jump, &returns)
        FOR_EACH (store, &transfers.stores)
            edit_insert_before(cx, *jump, node_clone(cx, *store));
    return transfers;
}

void cells_insert_transfers(Context *cx, const Transfers *transfers, Node *loop) {
    for (size_t i = transfers->stores.count; i--;)
        edit_insert_after(cx, loop, transfers->stores.items[i]);
    FOR_EACH (load, &transfers->loads)
        edit_insert_before(cx, loop, *load);
}
