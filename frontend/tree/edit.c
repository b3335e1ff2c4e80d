// Every edit is one change to one node, written to a journal so that it can be undone. The first
// change to a parsed node's children records where they stood, which lets the printer copy the
// text between them.
#include "frontend/tree/edit.h"

typedef enum ChangeKind { CHANGE_SET, CHANGE_INSERT, CHANGE_REMOVE, CHANGE_LABEL } ChangeKind;

typedef struct Change {
    ChangeKind kind;
    uint32_t changes_to_unit; // so far, this one included
    Node *node;
    union {
        struct {
            uint32_t index;
            Node *old_child;
        };
        struct { // for CHANGE_LABEL
            unsigned old_flags;
            Name *old_name;
            const char *old_comment;
        };
    };
} Change;

struct Journal {
    VECTOR(Change) changes;
};

static uint32_t changes_to_unit(const Context *cx, EditMark mark) {
    return mark ? cx->journal->changes.items[mark - 1].changes_to_unit : 0;
}

static void record(Context *cx, Change change, bool is_live) {
    if (!cx->journal)
        cx->journal = NEW(cx, Journal);
    change.changes_to_unit = changes_to_unit(cx, edit_mark(cx)) + is_live;
    VECTOR_PUSH_UNSHARED(cx, &cx->journal->changes, change);
}

static void relabel(Context *cx, Node *node, Name *name, unsigned flags, bool is_live) {
    record(cx,
           (Change){CHANGE_LABEL, .node = node, .old_flags = node->flags, .old_name = node->name,
                    .old_comment = node->comment},
           is_live);
    node->name = name;
    node->flags = (uint16_t)flags;
}

static void mark_dirty(Context *cx, Node *node) {
    for (; node; node = node->parent)
        if (!(node->flags & NODE_DIRTY))
            relabel(cx, node, node->name, node->flags | NODE_DIRTY, false);
}

static void remember_places(Context *cx, Node *node) {
    if (node->places || (node->flags & NODE_FRESH))
        return;
    Places *places = context_allocate(cx, sizeof *places + node->count * sizeof(Span));
    places->count = node->count;
    for (uint32_t i = 0; i < node->count; i++)
        if (node->children[i])
            places->spans[i] = node->children[i]->span;
    node->places = places;
}

static void prepare(Context *cx, ChangeKind kind, Node *parent, uint32_t index) {
    remember_places(cx, parent);
    mark_dirty(cx, parent);
    Node *old = kind == CHANGE_INSERT ? NULL : parent->children[index];
    record(cx, (Change){kind, .node = parent, .index = index, .old_child = old},
           node_is_live(parent));
}

static Node *put(Node *parent, uint32_t index, Node *child) {
    parent->children[index] = child;
    if (child) {
        child->parent = parent;
        child->index_hint = index;
    }
    return child;
}

static void open_slots(Context *cx, Node *parent, uint32_t index, uint32_t count) {
    const uint32_t moved = parent->count - index;
    for (uint32_t i = 0; i < count; i++)
        node_append(cx, parent, NULL);
    memmove(parent->children + index + count, parent->children + index, moved * sizeof(Node *));
}

static void close_slot(Node *parent, uint32_t index) {
    parent->count--;
    memmove(parent->children + index, parent->children + index + 1,
            (parent->count - index) * sizeof(Node *));
}

static uint32_t place_of(Context *cx, const Node *node) {
    if (!node->parent || node_index(node) == node->parent->count)
        context_fail(cx, node_location(cx, node), "an edit names a node that is not in the tree");
    return node_index(node);
}

Node *edit_adopt(Context *cx, Node *node) {
    return node && node->parent ? node_clone(cx, node) : node;
}

Node *edit_set_origin(Node *fresh, const Node *origin) {
    if (fresh->flags & NODE_FRESH)
        fresh->span = origin->span;
    return fresh;
}

Node *edit_set_child(Context *cx, Node *parent, uint32_t index, Node *child) {
    child = edit_adopt(cx, child);
    if (child && !child->span.first && parent->children[index])
        edit_set_origin(child, parent->children[index]);
    if (child && !child->comment && parent->children[index])
        child->comment = parent->children[index]->comment;
    prepare(cx, CHANGE_SET, parent, index);
    return put(parent, index, child);
}

Node *edit_replace(Context *cx, Node *old, Node *replacement) {
    const uint32_t index = place_of(cx, old);
    return edit_set_child(cx, old->parent, index, replacement);
}

// The later children move once, which matters in a long block.
static void insert_children(Context *cx, Node *parent, uint32_t index, Nodes children) {
    Nodes adopted = {0};
    FOR_EACH (child, &children)
        VECTOR_PUSH(cx, &adopted, edit_adopt(cx, *child));
    for (uint32_t i = 0; i < adopted.count; i++)
        prepare(cx, CHANGE_INSERT, parent, index + i);
    open_slots(cx, parent, index, (uint32_t)adopted.count);
    FOR_EACH (child, &adopted)
        put(parent, index++, *child);
}

Node *edit_insert_child(Context *cx, Node *parent, uint32_t index, Node *child) {
    insert_children(cx, parent, index, (Nodes){&child, 1, 0});
    return parent->children[index];
}

static Node *fresh_node(Context *cx, NodeKind kind) {
    Node *node = node_create(cx, kind, (Span){0}, 0, NULL);
    node->flags = NODE_FRESH;
    return node;
}

static bool is_for_init(const Node *statement) {
    return node_is(statement->parent, NODE_FOR) &&
           statement->parent->children[FOR_INIT] == statement;
}

// Returns the list that the statement stands in. The statement itself moves, without a clone, so
// that the caller's pointer to it stays good.
static Node *ensure_list(Context *cx, Node *statement) {
    const uint32_t index = place_of(cx, statement);
    Node *parent = statement->parent;
    if (parent->kind == NODE_BLOCK || parent->kind == NODE_UNIT)
        return parent;
    Node *block = edit_set_child(cx, parent, index, fresh_node(cx, NODE_BLOCK));
    block->comment = NULL;
    node_append(cx, block, statement);
    mark_dirty(cx, block);
    return block;
}

Node *edit_insert_before(Context *cx, Node *statement, Node *added) {
    if (is_for_init(statement))
        statement = statement->parent;
    Node *list = ensure_list(cx, statement);
    return edit_insert_child(cx, list, node_index(statement), added);
}

// Returns the first that was added.
static Node *insert_after(Context *cx, Node *statement, Nodes added) {
    if (is_for_init(statement))
        context_fail(cx, node_location(cx, statement), "nothing can follow a loop's first clause");
    Node *list = ensure_list(cx, statement);
    const uint32_t index = node_index(statement) + 1;
    insert_children(cx, list, index, added);
    return list->children[index];
}

Node *edit_insert_after(Context *cx, Node *statement, Node *added) {
    return insert_after(cx, statement, (Nodes){&added, 1, 0});
}

void edit_splice(Context *cx, Node *statement, const Node *block) {
    if (block->count == 0) {
        edit_remove(cx, statement);
        return;
    }
    Node *first = block->children[0];
    if (block->count > 1 || first->kind == NODE_DECLARATION)
        if (!is_for_init(statement))
            ensure_list(cx, statement);
    first = edit_replace(cx, statement, first);
    if (block->count > 1)
        insert_after(cx, first, (Nodes){block->children + 1, block->count - 1, 0});
}

void edit_remove(Context *cx, Node *node) {
    const uint32_t index = place_of(cx, node);
    Node *parent = node->parent;
    const bool in_list = !node_is_statement(node) || parent->kind == NODE_BLOCK ||
                         parent->kind == NODE_UNIT || parent->kind == NODE_MEMBERS;
    if (node->kind == NODE_VARIABLE && parent->count == 2) {
        edit_remove(cx, parent);
    } else if (parent->kind == NODE_LIST && parent->count == 1) {
        edit_replace(cx, parent, NULL);
    } else if (in_list) {
        prepare(cx, CHANGE_REMOVE, parent, index);
        close_slot(parent, index);
    } else if (parent->kind == NODE_IF && index == IF_ELSE) {
        edit_replace(cx, node, NULL);
    } else {
        const bool is_body =
            parent->kind == NODE_IF || (node_is_loop(parent) && !is_for_init(node));
        edit_replace(cx, node, fresh_node(cx, is_body ? NODE_BLOCK : NODE_EMPTY));
    }
}

void edit_rename(Context *cx, Node *node, Name *name) {
    Node *spelled = node;
    if (node->kind == NODE_VARIABLE)
        spelled = declarator_name(node->children[VARIABLE_DECLARATOR]);
    else if (node->kind == NODE_PARAMETER || node->kind == NODE_FUNCTION)
        spelled = declarator_name(node->children[DECLARATOR]);
    relabel(cx, node, name, node->flags, node_is_live(node));
    relabel(cx, spelled, name, spelled->flags | NODE_FRESH, false);
    mark_dirty(cx, spelled->parent);
}

Node *edit_comment(Context *cx, Node *statement, const char *text) {
    relabel(cx, statement, statement->name, statement->flags, false);
    statement->comment = string_copy(cx, text, strlen(text));
    mark_dirty(cx, statement->parent);
    return statement;
}

EditMark edit_mark(const Context *cx) {
    return cx->journal ? cx->journal->changes.count : 0;
}

bool edit_changed_since(const Context *cx, EditMark mark) {
    return changes_to_unit(cx, edit_mark(cx)) != changes_to_unit(cx, mark);
}

bool edit_strayed_since(const Context *cx, EditMark mark, const Node *function) {
    for (; mark < edit_mark(cx); mark++) {
        const Node *node = cx->journal->changes.items[mark].node;
        if (changes_to_unit(cx, mark + 1) == changes_to_unit(cx, mark) || node == cx->unit)
            continue;
        while (node->parent != cx->unit)
            node = node->parent;
        if (node != function && !(node->flags & NODE_ADDED))
            return true;
    }
    return false;
}

void edit_undo(Context *cx, EditMark mark) {
    while (edit_mark(cx) > mark) {
        const Change change = cx->journal->changes.items[--cx->journal->changes.count];
        switch (change.kind) {
        case CHANGE_REMOVE:
            open_slots(cx, change.node, change.index, 1);
            put(change.node, change.index, change.old_child);
            break;
        case CHANGE_SET:
            put(change.node, change.index, change.old_child);
            break;
        case CHANGE_INSERT:
            close_slot(change.node, change.index);
            break;
        case CHANGE_LABEL:
            change.node->flags = (uint16_t)change.old_flags;
            change.node->name = change.old_name;
            change.node->comment = change.old_comment;
            break;
        }
    }
}
