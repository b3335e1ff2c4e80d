// At each level between a place and its function, the last write in an earlier child is the one
// that reaches the place, unless a loop or a switch lets another path in.
#include "passes/analysis/affine/reaching.h"

#include "passes/analysis/effects.h"

enum { MAX_WRITES = 32 };

static const Definition UNKNOWN = {DEFINITION_UNKNOWN, NULL};

bool reaching_writes(Context *cx, const Symbol *symbol, size_t max_uses, Nodes *writes) {
    if (!symbol_is_private(symbol) || symbol->is_escaped || symbol->type->is_volatile ||
        !symbol->declaration || (symbol->is_changed && symbol->uses.count > max_uses))
        return false;
    if (symbol->kind == SYMBOL_VARIABLE)
        VECTOR_PUSH(cx, writes, symbol->declaration);
    for (size_t i = 0; symbol->is_changed && i < symbol->uses.count; i++) {
        const Node *use = symbol->uses.items[i];
        if (!(effects_use(use) & USE_WRITE))
            continue;
        // An edit since the function was typed may have put a copy in its place.
        if (!node_is_live(use))
            return false;
        VECTOR_PUSH(cx, writes, node_user(effects_outermost_part(use)));
    }
    return true;
}

bool reaching_is_certain(const Node *part, const Node *root) {
    for (; part != root; part = part->parent) {
        const Node *whole = part->parent;
        const bool is_plain = node_is_expression(whole) || whole->kind == NODE_EXPRESSION ||
                              whole->kind == NODE_DECLARATION || whole->kind == NODE_VARIABLE ||
                              whole->kind == NODE_BLOCK;
        if (node_is_choice(whole) ? node_index(part) != 0 : !is_plain)
            return false;
    }
    return true;
}

bool reaching_may_jump(Context *cx, const Node *place) {
    return name_of(cx, "goto")->is_written &&
           node_holds(node_enclosing(place, NODE_FUNCTION), NODE_LABEL);
}

static bool any_within(const Nodes *writes, const Node *root) {
    FOR_EACH (write, writes)
        if (node_contains(root, *write))
            return true;
    return false;
}

static bool trips_write(const Nodes *writes, const Node *loop) {
    FOR_EACH (write, writes)
        if (node_contains(loop, *write) && !node_contains(loop_init(loop), *write))
            return true;
    return false;
}

// What `holder`, which has `last` as its last write, leaves.
static Definition left_by(const Nodes *writes, const Node *holder, const Node *last) {
    FOR_EACH (write, writes)
        if (*write != last && node_contains(*write, last))
            return (Definition){DEFINITION_JOIN, holder};
    return reaching_is_certain(last, holder) ? (Definition){DEFINITION_WRITE, last}
                                             : (Definition){DEFINITION_JOIN, holder};
}

static bool runs_in_order(const Node *parent) {
    return node_is_statement(parent) || node_is_choice(parent) || node_is_binary(parent, OP_COMMA);
}

// Whether the other children of its parent settle what reaches `child`.
static bool search_siblings(const Nodes *writes, const Node *child, Definition *found) {
    const Node *parent = child->parent;
    for (size_t i = writes->count; i-- > 0;) {
        const Node *holder = node_child_holding(parent, writes->items[i]);
        if (!holder || holder == child)
            continue;
        if (!runs_in_order(parent)) {
            *found = UNKNOWN;
            return true;
        }
        const uint32_t index = node_index(holder);
        const bool precedes = node_is_loop(parent)     ? holder == loop_init(parent)
                              : node_is_choice(parent) ? index == 0
                                                       : index < node_index(child);
        if (precedes) {
            *found = left_by(writes, holder, writes->items[i]);
            return true;
        }
    }
    return false;
}

// `entered` is a loop around the place whose trips do not count, or NULL.
static Definition search(Context *cx, const Symbol *symbol, const Node *place,
                         const Node *entered) {
    Nodes writes = {0};
    if (!reaching_writes(cx, symbol, REACHING_MAX_USES, &writes) || writes.count > MAX_WRITES ||
        !node_is_live(place) || reaching_may_jump(cx, place))
        return UNKNOWN;
    for (const Node *outer = place; (outer = node_enclosing(outer, NODE_SWITCH));)
        if (any_within(&writes, outer))
            return UNKNOWN;
    for (const Node *child = place; child->parent; child = child->parent) {
        const Node *parent = child->parent;
        Definition found;
        if (parent->kind == NODE_FUNCTION)
            return symbol->kind == SYMBOL_PARAMETER ? (Definition){DEFINITION_ENTRY, NULL}
                                                    : UNKNOWN;
        if (node_is_loop(parent) && parent != entered && child != loop_init(parent) &&
            trips_write(&writes, parent))
            return child == loop_body(parent) ? (Definition){DEFINITION_TRIP, parent} : UNKNOWN;
        if (search_siblings(&writes, child, &found))
            return found;
    }
    return UNKNOWN;
}

Definition reaching_definition(Context *cx, const Symbol *symbol, const Node *place) {
    return search(cx, symbol, place, NULL);
}

Definition reaching_loop_entry(Context *cx, const Symbol *symbol, const Node *loop) {
    return search(cx, symbol, loop_body(loop), loop);
}

bool reaching_is_same(Context *cx, const Symbol *symbol, const Node *first, const Node *second) {
    if (!symbol_may_change(symbol))
        return symbol->kind == SYMBOL_PARAMETER || !reaching_may_jump(cx, first);
    const Definition before = reaching_definition(cx, symbol, first);
    if (before.kind == DEFINITION_UNKNOWN)
        return false;
    const Definition after = reaching_definition(cx, symbol, second);
    return before.kind == after.kind && before.node == after.node;
}
