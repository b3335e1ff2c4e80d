// Goes by spellings and not by symbols, so that a tree gives the same sum once it has been printed
// and read again.
#include "passes/framework/checksum.h"

#include "frontend/support/hash.h"

static void add_declaration(Context *cx, Map *index, const Name *name, Node *declaration) {
    if (!map_has(index, name))
        map_put(cx, index, name, NEW(cx, Nodes));
    Nodes *declarations = map_get(index, name);
    VECTOR_PUSH(cx, declarations, declaration);
}

static bool declares(const Node *declaration, const Node *node) {
    return (node->kind == NODE_VARIABLE && node->parent == declaration) ||
           node->kind == NODE_ENUMERATOR ||
           (node->kind == NODE_TAGGED && node->name && node->children[TAGGED_MEMBERS]);
}

Map checksum_index(Context *cx) {
    Map index = {0};
    FOR_EACH_CHILD (declaration, cx->unit) {
        if (declaration->kind == NODE_FUNCTION) {
            add_declaration(cx, &index, declaration->name, declaration);
            continue;
        }
        FOR_EACH_NODE (node, declaration)
            if (declares(declaration, node))
                add_declaration(cx, &index, node->name, declaration);
    }
    return index;
}

static void reach_name(Context *cx, const Map *index, const Name *name, Map *seen, Nodes *reached) {
    const Nodes *declarations = map_get(index, name);
    for (size_t i = 0; declarations && i < declarations->count; i++)
        if (map_add(cx, seen, declarations->items[i]))
            VECTOR_PUSH(cx, reached, declarations->items[i]);
}

Nodes checksum_reach(Context *cx, const Map *index, const char *name) {
    Map seen = {0};
    Nodes reached = {0};
    reach_name(cx, index, name_of(cx, name), &seen, &reached);
    for (size_t i = 0; i < reached.count; i++)
        FOR_EACH_NODE (node, reached.items[i])
            if (node->kind == NODE_NAME || node->kind == NODE_TYPEDEF_NAME ||
                node->kind == NODE_TAGGED)
                reach_name(cx, index, node->name, &seen, &reached);
    return reached;
}

unsigned checksum_of(Context *cx, const Nodes *declarations) {
    Text text = {0};
    FOR_EACH (declaration, declarations) {
        FOR_EACH_NODE (node, *declaration) {
            if (node->kind == NODE_PAREN || (node->kind == NODE_BLOCK && node->count == 1))
                continue;
            unsigned children = 0;
            FOR_EACH_CHILD (child, node)
                children++;
            // The printer may write a cast so that it reads back as a vector literal.
            const NodeKind kind = node->kind == NODE_VECTOR ? NODE_CAST : node->kind;
            text_printf(cx, &text, "%d %d %u %s\n", (int)kind, (int)node->op, children,
                        node->name ? node->name->text : "");
        }
    }
    unsigned checksum = 0;
    HASH_FNV(text_string(&text), text.length, checksum);
    return checksum;
}
