// The type checker's entry points, and its limit on the height of a tree.
#include "frontend/sema/checker.h"

// Every later walk may recurse on the tree: this leaves each 2 KiB a level of an 8 MiB stack.
enum { MAX_TREE_HEIGHT = 4096 };

void sema_fail(Sema *s, const Node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(s->cx, format, arguments);
    va_end(arguments);
    context_fail(s->cx, node_location(s->cx, at), "%s", message);
}

void sema_descend(Sema *s, const Node *node) {
    if (++s->depth > MAX_TREE_HEIGHT)
        sema_fail(s, node, "this is nested too deeply: the limit is %d levels", MAX_TREE_HEIGHT);
}

const char *sema_spell(Sema *s, const Type *type) {
    return type_spell(s->cx, type, "");
}

void sema_freeze(Sema *s) {
    if (s->function)
        s->function->flags |= NODE_FROZEN;
}

// The last walk may have failed halfway, with its scopes still open.
static Sema *begin_walk(Context *cx, Walk walk) {
    Sema *s = cx->sema;
    while (s->scope > 0)
        scope_close(s);
    s->walk = walk;
    s->depth = 0;
    s->function = NULL;
    return s;
}

void sema_unit(Context *cx) {
    Sema *s = cx->sema = NEW(cx, Sema);
    s->cx = cx;
    FOR_EACH (pragma, &cx->tokens->pragmas) {
        s->has_packed |= strstr(pragma->text, "pack") != NULL;
        s->overloads_all |= strstr(pragma->text, "overloadable") != NULL;
    }
    scope_predeclare(s);
    FOR_EACH_CHILD (item, cx->unit) {
        if (item->kind == NODE_FUNCTION)
            check_function(s, item);
        else if (item->kind == NODE_OPAQUE && item->name)
            check_old_function(s, item);
        else if (item->kind == NODE_OPAQUE)
            check_expression(s, item);
        else
            check_statement(s, item);
    }
}

bool sema_has_undeclared(const Context *cx) {
    return cx->sema->has_undeclared;
}

void sema_function(Context *cx, Node *function) {
    check_function(begin_walk(cx, WALK_FUNCTION), function);
}

void sema_expression(Context *cx, Node *expression) {
    if (expression && !expression->type)
        check_expression(begin_walk(cx, WALK_EXPRESSION), expression);
}

// The last node that declares `name` for what follows, among the children before `end`.
static Node *declaration_among(const Node *parent, uint32_t end, const Name *name) {
    while (end-- > 0) {
        Node *child = parent->children[end];
        if (!child)
            continue;
        const bool is_declared =
            child->kind == NODE_PARAMETER || child->kind == NODE_ENUMERATOR ||
            (child->kind == NODE_VARIABLE && !node_is(parent->parent, NODE_MEMBERS));
        if (is_declared && child->name == name)
            return child;
        const bool may_declare = child->kind == NODE_DECLARATION || child->kind == NODE_LIST ||
                                 child->kind == NODE_TAGGED || child->kind == NODE_MEMBERS;
        Node *found = may_declare ? declaration_among(child, child->count, name) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

Symbol *sema_lookup(Context *cx, const Node *place, Name *name) {
    const Node *node = place;
    for (; node->parent && node->parent->kind != NODE_UNIT; node = node->parent) {
        Node *parent = node->parent;
        const Node *scope = parent->kind == NODE_FUNCTION ? function_declarator(parent) : parent;
        Node *found =
            parent->kind == NODE_VARIABLE && parent->name == name
                ? parent
                : declaration_among(scope, scope == parent ? node_index(node) : scope->count, name);
        // A declaration that has not been checked yet hides the outer ones all the same.
        if (found && !found->symbol)
            scope_symbol_for(cx->sema, found, SYMBOL_VARIABLE, type_basic(TYPE_UNKNOWN))
                ->is_file_scope = false;
        if (found)
            return found->symbol;
    }
    Sema *s = begin_walk(cx, WALK_FUNCTION);
    s->function = node->kind == NODE_FUNCTION ? (Node *)node : NULL;
    return scope_lookup(s, name);
}
