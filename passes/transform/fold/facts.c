// The values of variables. One that never changes is known everywhere, or nowhere. An integer that
// does change is followed through straight code, and forgotten where paths meet.
#include "passes/transform/fold/folder.h"

static bool is_own_variable(const Symbol *symbol) {
    return symbol_is_private(symbol) && !symbol->is_escaped && !symbol->type->is_volatile;
}

static bool is_followed(const Symbol *symbol) {
    return is_own_variable(symbol) && symbol->is_changed && type_is_integer(symbol->type);
}

bool facts_never_changes(const Symbol *symbol) {
    if (symbol->kind != SYMBOL_VARIABLE || symbol->type->is_volatile)
        return false;
    return symbol->type->is_const || symbol->type->space == SPACE_CONSTANT ||
           (is_own_variable(symbol) && !symbol->is_changed);
}

Fact *facts_create(Context *cx, const Constant *constant, const Type *type) {
    Fact *fact = NEW(cx, Fact);
    if (constant) {
        Value *lanes = NEW_ARRAY(cx, Value, type_width(type));
        memcpy(lanes, constant->lanes, sizeof *lanes * (size_t)type_width(type));
        *fact = (Fact){.lanes = lanes, .ingredients = constant->ingredients};
    }
    return fact;
}

// Whether a pass has repeated code that uses the variable, as unrolling does.
static bool is_copied(Folder *folder, const Symbol *symbol) {
    if (!map_has(&folder->copied, symbol)) {
        bool repeats = false;
        for (size_t i = 1; i < symbol->uses.count && !repeats; i++)
            repeats = symbol->uses.items[i]->span.first <= symbol->uses.items[i - 1]->span.first;
        map_put(folder->cx, &folder->copied, symbol, repeats ? folder : NULL);
    }
    return map_get(&folder->copied, symbol);
}

static void learn(Folder *folder, const Symbol *symbol, const Constant *constant) {
    Fact *fact = map_get(&folder->facts, symbol);
    if (!constant) {
        if (fact)
            fact->lanes = NULL;
        return;
    }
    fact = facts_create(folder->cx, constant, symbol->type);
    fact->generation = folder->generation;
    map_put(folder->cx, &folder->facts, symbol, fact);
    if (!is_followed(symbol))
        return;
    if (is_copied(folder, symbol))
        fact->ingredients |= FROM_PASS;
    VECTOR_PUSH(folder->cx, &folder->trail, fact);
}

static void learn_initializer(Folder *folder, const Symbol *symbol, const Node *variable,
                              bool is_current) {
    const Node *initializer = variable->children[VARIABLE_INITIALIZER];
    Constant constant;
    if (!initializer || !node_is_expression(initializer) ||
        !fold_evaluate_as(folder, initializer, symbol->type, is_current, &constant)) {
        learn(folder, symbol, NULL);
        return;
    }
    if (variable->flags & NODE_FRESH)
        constant.ingredients |= FROM_PASS;
    if (symbol->is_file_scope)
        constant.ingredients |= FROM_NAME;
    learn(folder, symbol, &constant);
}

const Fact *facts_lookup(Folder *folder, const Symbol *symbol, bool is_current) {
    const Fact *fact = map_get(&folder->facts, symbol);
    if (!fact && facts_never_changes(symbol) && node_is(symbol->declaration, NODE_VARIABLE)) {
        // The walk has not passed the declaration. This entry also ends `int x = x`.
        map_put(folder->cx, &folder->facts, symbol, facts_create(folder->cx, NULL, symbol->type));
        learn_initializer(folder, symbol, symbol->declaration, false);
        fact = map_get(&folder->facts, symbol);
    }
    if (!fact || !fact->lanes)
        return NULL;
    return !is_followed(symbol) || (is_current && fact->generation == folder->generation) ? fact
                                                                                          : NULL;
}

void facts_declare(Folder *folder, const Node *variable) {
    const Symbol *symbol = variable->symbol;
    if (!symbol || (!is_followed(symbol) && !facts_never_changes(symbol)))
        return;
    learn_initializer(folder, symbol, variable, true);
    if (!map_has(&folder->facts, symbol))
        map_put(folder->cx, &folder->facts, symbol, facts_create(folder->cx, NULL, symbol->type));
}

static bool assigned_value(Folder *folder, const Node *assignment, Constant *result) {
    const Node *target = assignment->children[LEFT];
    Operator op = assignment->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT;
    result->lanes[0] = value_of_integer(type_basic(TYPE_INT), 1);
    result->ingredients = 0;
    if (assignment->kind == NODE_ASSIGN) {
        op = assignment->op;
        const Node *value = assignment->children[RIGHT];
        if (!type_is_integer(value->type) || !fold_evaluate(folder, value, result))
            return false;
    }
    Value value = result->lanes[0];
    if (op != OP_NONE) {
        const Fact *old = facts_lookup(folder, expression_symbol(target), true);
        if (!old || !value_binary(op, old->lanes[0], value, &value))
            return false;
        result->ingredients |= old->ingredients;
    }
    return value_convert(value, type_unqualified(folder->cx, target->type), &result->lanes[0]);
}

void facts_assign(Folder *folder, const Node *assignment) {
    const Symbol *symbol = expression_symbol(assignment->children[LEFT]);
    Constant constant;
    if (is_followed(symbol))
        learn(folder, symbol, assigned_value(folder, assignment, &constant) ? &constant : NULL);
}

void facts_forget_assigned(Folder *folder, const Node *root) {
    if (folder->trail.count == 0)
        return;
    FOR_EACH_NODE (node, root) {
        const Symbol *symbol =
            expression_is_assignment(node) ? expression_symbol(node->children[LEFT]) : NULL;
        if (is_followed(symbol))
            learn(folder, symbol, NULL);
        else if (node->kind == NODE_LABEL || statement_is_case(node))
            folder->generation++;
    }
}

size_t facts_mark(const Folder *folder) {
    return folder->trail.count;
}

void facts_forget_since(Folder *folder, size_t mark) {
    while (folder->trail.count > mark)
        folder->trail.items[--folder->trail.count]->lanes = NULL;
}
