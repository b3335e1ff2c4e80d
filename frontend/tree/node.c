// Making, comparing and finding one's way around nodes.
#include "frontend/tree/node.h"

Node *node_create(Context *cx, NodeKind kind, Span span, uint32_t count, Node *const *children) {
    Node *node = NEW(cx, Node);
    node->kind = kind;
    node->span = span;
    node->count = node->capacity = count;
    node->children = NEW_ARRAY(cx, Node *, count);
    for (uint32_t i = 0; children && i < count; i++) {
        node->children[i] = children[i];
        if (children[i]) {
            children[i]->parent = node;
            children[i]->index_hint = i;
        }
    }
    return node;
}

void node_append(Context *cx, Node *parent, Node *child) {
    size_t capacity = parent->capacity;
    parent->children =
        vector_reserve(cx, parent->children, &capacity, parent->count + 1, sizeof(Node *));
    parent->capacity = (uint32_t)capacity;
    if (child) {
        child->parent = parent;
        child->index_hint = parent->count;
    }
    parent->children[parent->count++] = child;
}

Node *node_clone(Context *cx, const Node *node) {
    if (!node)
        return NULL;
    Node *clone = NEW(cx, Node);
    *clone = *node;
    clone->parent = NULL;
    clone->capacity = node->count;
    clone->children = NEW_ARRAY(cx, Node *, node->count);
    for (uint32_t i = 0; i < node->count; i++) {
        clone->children[i] = node_clone(cx, node->children[i]);
        if (clone->children[i])
            clone->children[i]->parent = clone;
    }
    return clone;
}

bool node_equal(const Node *left, const Node *right) {
    left = node_strip(left);
    right = node_strip(right);
    if (!left || !right)
        return left == right;
    if (left->kind != right->kind || left->op != right->op || left->name != right->name ||
        left->count != right->count)
        return false;
    if (left->kind == NODE_OPAQUE)
        return left->span.first == right->span.first;
    for (uint32_t i = 0; i < left->count; i++)
        if (!node_equal(left->children[i], right->children[i]))
            return false;
    return true;
}

bool node_is_expression(const Node *node) {
    return node->kind <= NODE_OPAQUE;
}

bool node_is_statement(const Node *node) {
    return node->kind >= NODE_BLOCK && node->kind <= NODE_DECLARATION;
}

bool node_is_loop(const Node *node) {
    return node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
}

bool node_is(const Node *node, NodeKind kind) {
    return node && node->kind == kind;
}

bool node_is_unary(const Node *node, Operator op) {
    return node_is(node, NODE_UNARY) && node->op == op;
}

bool node_is_binary(const Node *node, Operator op) {
    return node_is(node, NODE_BINARY) && node->op == op;
}

Node *node_strip(const Node *node) {
    while (node_is(node, NODE_PAREN))
        node = node->children[OPERAND];
    return (Node *)node;
}

Node *node_user(const Node *node) {
    Node *user = node->parent;
    while (node_is(user, NODE_PAREN))
        user = user->parent;
    return user;
}

// Outwards from where the node last stood, since edits shift siblings only a little.
static uint32_t search_index(const Node *node) {
    const Node *parent = node->parent;
    const uint32_t hint = node->index_hint < parent->count ? node->index_hint : parent->count;
    for (uint32_t distance = 0; distance <= hint || hint + distance < parent->count; distance++) {
        uint32_t index = hint + distance;
        if (index >= parent->count || parent->children[index] != node)
            index = hint - distance;
        if (index >= parent->count || parent->children[index] != node)
            continue;
        // The next siblings have shifted as far, and correcting them costs no more than the search.
        for (uint32_t next = index; next <= index + distance && next < parent->count; next++)
            if (parent->children[next])
                parent->children[next]->index_hint = next;
        return index;
    }
    return parent->count;
}

// Returns the parent's count for a node that was taken out.
uint32_t node_index(const Node *node) {
    const Node *parent = node->parent;
    const uint32_t hint = node->index_hint;
    return hint < parent->count && parent->children[hint] == node ? hint : search_index(node);
}

bool node_is_live(const Node *node) {
    for (; node->parent; node = node->parent)
        if (node_index(node) == node->parent->count)
            return false;
    return node->kind == NODE_UNIT;
}

bool node_contains(const Node *ancestor, const Node *node) {
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

Node *node_enclosing(const Node *node, NodeKind kind) {
    Node *ancestor = node->parent;
    while (ancestor && ancestor->kind != kind)
        ancestor = ancestor->parent;
    return ancestor;
}

Node *node_statement(const Node *node) {
    while (node && !node_is_statement(node))
        node = node->parent;
    return (Node *)node;
}

size_t node_size(const Node *node) {
    size_t size = 0;
    FOR_EACH_NODE (each, node)
        size++;
    return size;
}

Location node_location(const Context *cx, const Node *node) {
    while (node && !node->span.first)
        node = node->parent;
    if (!node)
        return 0;
    // A loop is known by its keyword's line, not by that of a pragma above it.
    const Node *hints = node_is_loop(node) ? node->children[LOOP_HINTS] : NULL;
    const bool hinted =
        hints && hints->span.first == node->span.first && hints->span.last < node->span.last;
    return token_location(cx->tokens, hinted ? hints->span.last + 1 : node->span.first);
}

Node *node_child_from(const Node *parent, uint32_t index) {
    for (; index < parent->count; index++) {
        Node *child = parent->children[index];
        if (!child)
            continue;
        if (child->index_hint != index) // or each walk would write the whole tree back to memory
            child->index_hint = index;
        return child;
    }
    return NULL;
}

Node *node_skip(const Node *root, const Node *node) {
    for (; node != root; node = node->parent) {
        Node *sibling = node_child_from(node->parent, node_index(node) + 1);
        if (sibling)
            return sibling;
    }
    return NULL;
}

Node *node_next(const Node *root, const Node *node) {
    Node *child = node_child_from(node, 0);
    return child ? child : node_skip(root, node);
}

static void collect(Context *cx, Node *node, NodeKind kind, Nodes *found) {
    if (node->kind == kind)
        VECTOR_PUSH(cx, found, node);
    for (uint32_t i = 0; i < node->count; i++)
        if (node->children[i])
            collect(cx, node->children[i], kind, found);
}

Nodes node_collect(Context *cx, const Node *root, NodeKind kind) {
    Nodes found = {0};
    if (root)
        collect(cx, (Node *)root, kind, &found);

    return found;
}

Node *loop_body(const Node *loop) {
    return loop->children[loop->kind == NODE_DO ? DO_BODY : loop->count - 1];
}

Node *loop_condition(const Node *loop) {
    if (loop->kind == NODE_FOR)
        return loop->children[FOR_CONDITION];
    return loop->children[loop->kind == NODE_DO ? DO_CONDITION : WHILE_CONDITION];
}

Node *declarator_name(const Node *declarator) {
    while (declarator && declarator->kind != NODE_DECLARED_NAME)
        declarator =
            declarator->children[declarator->kind == NODE_DECLARED_POINTER ? POINTER_INNER : 0];
    return (Node *)declarator;
}

Node *function_declarator(const Node *function) {
    return node_enclosing(declarator_name(function->children[DECLARATOR]), NODE_DECLARED_FUNCTION);
}

Nodes function_parameters(Context *cx, const Node *function) {
    Nodes parameters = {0};
    FOR_EACH_CHILD (child, function_declarator(function))
        if (child->kind == NODE_PARAMETER && child->name)
            VECTOR_PUSH(cx, &parameters, child);
    return parameters;
}

static bool is_attribute_named(const Node *item, const char *name) {
    const size_t length = strlen(name);
    const char *text = item->name ? item->name->text : "";
    return strcmp(text, name) == 0 ||
           (string_starts_with(text, "__") && strncmp(text + 2, name, length) == 0 &&
            strcmp(text + 2 + length, "__") == 0);
}

static Node *attribute_in(const Node *list, const char *name) {
    if (!list)
        return NULL;
    FOR_EACH_CHILD (attribute, list) {
        if (attribute->kind != NODE_ATTRIBUTE)
            continue;
        FOR_EACH_CHILD (item, attribute)
            if (is_attribute_named(item, name))
                return item;
    }
    return NULL;
}

Node *node_attribute(const Node *node, const char *name) {
    if (node_is_loop(node))
        return attribute_in(node->children[LOOP_HINTS], name);
    const bool is_variable = node->kind == NODE_VARIABLE;
    Node *own = attribute_in(node->children[is_variable ? VARIABLE_ATTRIBUTES : ATTRIBUTES], name);
    return own ? own
               : attribute_in((is_variable ? node->parent : node)->children[SPECIFIERS], name);
}
