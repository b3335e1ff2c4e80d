// Names are matched by symbol, so a member or an inner variable of the same spelling stays.
#include "passes/rewrite/substitute.h"

#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/effects.h"

enum { MAX_LOCALS_WRITTEN_OUT = 64 };

// Returns the root of the copy, which changes if the name is all of it.
static Node *replace_name(Context *cx, Node *copy, Node *name, Node *value) {
    if (name == copy)
        return value;
    edit_replace(cx, name, value);
    return copy;
}

Node *substitute_all(Context *cx, const Node *root, const Substitutions *substitutions) {
    Node *copy = node_clone(cx, root);
    Nodes names = node_collect(cx, copy, NODE_NAME);
    FOR_EACH (name, &names)
        FOR_EACH (substitution, substitutions)
            if ((*name)->symbol == substitution->variable)
                copy = replace_name(cx, copy, *name, node_clone(cx, substitution->value));
    return copy;
}

Node *substitute_one(Context *cx, const Node *root, const Symbol *variable, const Node *value) {
    return substitute_all(cx, root, &(Substitutions){&(Substitution){variable, value}, 1, 1});
}

bool substitute_takes(const Symbol *variable, const Node *region) {
    const Node *value = effects_sole_value(variable);
    if (!value || !node_contains(region, variable->declaration) ||
        !(type_is_integer(variable->type) || variable->type->kind == TYPE_POINTER) ||
        effects_of(value) & (EFFECTS_SIDE | EFFECTS_READ))
        return false;
    const Node *scope = variable->declaration->parent->parent;
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME && node->symbol && !effects_is_fixed(node->symbol) &&
            node->symbol->type->kind != TYPE_ARRAY && effects_writes(scope, node->symbol))
            return false;
    return true;
}

static Node *first_local(const Node *root, const Node *region) {
    FOR_EACH_NODE (node, root)
        if (node->kind == NODE_NAME && substitute_takes(node->symbol, region))
            return node;
    return NULL;
}

Node *substitute_locals(Context *cx, const Node *root, const Node *region) {
    Node *copy = node_clone(cx, root);
    for (int written = 0; written < MAX_LOCALS_WRITTEN_OUT; written++) {
        Node *name = first_local(copy, region);
        if (!name)
            return copy;
        Node *value = node_clone(cx, effects_sole_value(name->symbol));
        copy = replace_name(cx, copy, name,
                            build_conversion(cx, type_unqualified(cx, name->type), value));
    }
    return NULL;
}
