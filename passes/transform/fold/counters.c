// A counter that is stepped inside an expression, as unrolling leaves it:
//
//     v[n++] = a;          v[0] = a;
//     v[n++] = b;          v[1] = b;
//                          n = 2;
//
// The step becomes a store after the statement, which the next such store makes needless.
#include "passes/transform/fold/folder.h"

static bool is_only_mention(const Node *name, const Node *statement) {
    FOR_EACH_NODE (node, statement)
        if (node != name && node->name == name->name)
            return false;
    return true;
}

static void drop_overwritten_store(Folder *folder, const Symbol *counter, const Node *statement) {
    Node *store = map_get(&folder->counter_stores, counter);
    if (!store || store->parent != statement->parent || !node_is_live(store))
        return;
    for (uint32_t i = node_index(store) + 1; i <= node_index(statement); i++) {
        const Node *between = statement->parent->children[i];
        if (effects_mentions(between, counter) || (effects_of(between) & EFFECTS_JUMP))
            return;
    }
    edit_remove(folder->cx, store);
}

static void fold_step(Folder *folder, Node *statement, Node *step) {
    Context *cx = folder->cx;
    const Node *name = node_strip(step->children[OPERAND]);
    Symbol *counter = expression_symbol(name);
    const Fact *fact = counter ? facts_lookup(folder, counter, true) : NULL;
    Value next;
    if (!fact || (folder->scope != FOLD_ALL && !(fact->ingredients & FROM_PASS)) ||
        counter->type->is_enum || node_user(step) == statement ||
        !expression_is_always_evaluated(step, statement) || !is_only_mention(name, statement) ||
        (effects_of(statement) & EFFECTS_JUMP) ||
        !value_binary(step->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT, fact->lanes[0],
                      value_of_integer(type_basic(TYPE_INT), 1), &next) ||
        !value_convert(next, fact->lanes[0].type, &next) ||
        !fold_begin(folder, step, "constants folded"))
        return;
    fold_drop(folder, step);
    edit_replace(cx, step, build_value(cx, step->kind == NODE_POSTFIX ? fact->lanes[0] : next));
    drop_overwritten_store(folder, counter, statement);
    Node *store =
        quote_statement(cx, "$1 = $2;", build_reference(cx, counter), build_value(cx, next));
    store = edit_insert_after(cx, statement, store);
    map_put(cx, &folder->counter_stores, counter, store);
    facts_assign(folder, store->children[OPERAND]);
}

void fold_counters(Folder *folder, Node *statement) {
    if (facts_mark(folder) == 0 || statement->parent->kind != NODE_BLOCK)
        return;
    Nodes steps = {0};
    FOR_EACH_NODE (node, statement)
        if (node->op == OP_INCREMENT || node->op == OP_DECREMENT)
            VECTOR_PUSH(folder->cx, &steps, node);
    FOR_EACH (step, &steps)
        fold_step(folder, statement, *step);
}
