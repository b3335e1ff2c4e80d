// Splits declarations by copying them, so that each part keeps the author's text.
#include "passes/rewrite/declaration.h"

#include "frontend/sema/form.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/effects.h"

bool declaration_can_isolate(const Node *variable) {
    const Node *declaration = variable->parent;
    return declaration->count == 2 ||
           (declaration->parent->kind == NODE_BLOCK &&
            !node_holds(declaration->children[SPECIFIERS], NODE_MEMBERS));
}

// A copy of the declaration with its children from `first` to before `past`.
static Node *part_of(Context *cx, const Node *declaration, uint32_t first, uint32_t past) {
    Node *part = node_clone(cx, declaration);
    for (uint32_t i = part->count; i-- > 1;)
        if (i < first || i >= past)
            edit_remove(cx, part->children[i]);
    return part;
}

void declaration_isolate(Context *cx, Node *variable) {
    Node *declaration = variable->parent;
    const uint32_t index = node_index(variable);
    if (index > 1)
        edit_insert_before(cx, declaration, part_of(cx, declaration, 1, index));
    if (index + 1 < declaration->count)
        edit_insert_after(cx, declaration, part_of(cx, declaration, index + 1, declaration->count));
    for (uint32_t i = declaration->count; i-- > 1;)
        if (i != index)
            edit_remove(cx, declaration->children[i]);
}

void declaration_rename(Context *cx, const Symbol *variable, Name *name) {
    edit_rename(cx, variable->declaration, name);
    FOR_EACH (use, &variable->uses)
        edit_rename(cx, *use, name);
}

static bool is_unread(const Node *variable) {
    const Symbol *symbol = variable->symbol;
    const Node *initializer = variable->children[VARIABLE_INITIALIZER];
    if (!symbol || !initializer || variable->parent->parent->kind != NODE_BLOCK ||
        !(type_is_integer(type_lane(symbol->type)) || symbol->type->kind == TYPE_POINTER))
        return false;
    FOR_EACH (use, &symbol->uses)
        if (node_is_live(*use))
            return false;
    return effects_is_pure(initializer);
}

// Later ones first, since they may be the last readers of earlier ones.
void declaration_drop_unread(Context *cx, const Node *body) {
    const Nodes variables = node_collect_backward(cx, body, NODE_VARIABLE);
    FOR_EACH (variable, &variables)
        if (is_unread(*variable))
            edit_remove(cx, *variable);
}
