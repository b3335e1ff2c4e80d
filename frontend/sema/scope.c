// Scopes. Each name holds the list of its own bindings, so a lookup is mostly one load.
//
// A function is checked again long after the whole file has been, so the file's bindings are never
// dropped. One is in sight if its declaration is still in the unit, under that name, and not
// after the function.
#include "frontend/sema/checker.h"

#include <stdlib.h>

#include "frontend/options.h"
#include "frontend/preprocess/predefined.h"
#include "frontend/sema/literal.h"

// Each searches the table of built-ins, and a file may have any number of undeclared names.
enum { MOST_SUGGESTIONS = 20 };

static Symbol *new_symbol(Sema *s, SymbolKind kind, Name *name, const Type *type) {
    Symbol *symbol = NEW(s->cx, Symbol);
    *symbol = (Symbol){.kind = kind, .name = name, .type = type, .is_file_scope = true};
    return symbol;
}

static Symbol *bind_outermost(Sema *s, Namespace namespace, Symbol *symbol) {
    Binding **link = &symbol->name->binding;
    while (*link)
        link = &(*link)->outer;
    *link = NEW(s->cx, Binding);
    **link = (Binding){.name = symbol->name, .namespace = namespace, .symbol = symbol};
    return symbol;
}

void scope_predeclare(Sema *s) {
    const NamedTypes types = type_predeclared(s->cx);
    FOR_EACH (named, &types)
        bind_outermost(s, NAMESPACE_ORDINARY,
                       new_symbol(s, SYMBOL_TYPEDEF, named->name, named->type));
}

void scope_open(Sema *s) {
    s->scope++;
}

void scope_close(Sema *s) {
    for (; s->locals.count > 0 && VECTOR_LAST(&s->locals)->scope == s->scope; s->locals.count--) {
        Binding *binding = VECTOR_LAST(&s->locals);
        binding->name->binding = binding->outer;
        binding->outer = s->spare;
        s->spare = binding;
    }
    s->scope--;
}

void scope_bind(Sema *s, Name *name, Namespace namespace, Symbol *symbol, Node *declaration) {
    Binding *binding = s->spare ? s->spare : NEW(s->cx, Binding);
    s->spare = binding->outer;
    *binding = (Binding){name->binding, name, namespace, s->scope, symbol, declaration};
    if (s->scope > 0)
        VECTOR_PUSH(s->cx, &s->locals, binding);
    if (s->scope > 0 && namespace == NAMESPACE_ORDINARY)
        VECTOR_PUSH(s->cx, &s->declared, declaration);
    name->binding = binding;
}

static bool is_in_sight(const Sema *s, const Binding *binding) {
    const Node *item = binding->declaration;
    if (binding->scope > 0 || !item || s->walk == WALK_UNIT || item == s->function)
        return !item || item->name == binding->name;
    if (item->name != binding->name || !node_is_live(item))
        return false;
    while (item->parent->kind != NODE_UNIT)
        item = item->parent;
    return !s->function || s->function->parent != item->parent ||
           node_index(item) <= node_index(s->function);
}

Binding *scope_visible(const Sema *s, Binding *binding, Namespace namespace) {
    while (binding && (binding->namespace != namespace || !is_in_sight(s, binding)))
        binding = binding->outer;
    return binding;
}

static Symbol *predefined_symbol(Sema *s, Name *name, const PredefinedConstant *constant) {
    Context *cx = s->cx;
    const Type *type = type_from_builtin_name(cx, constant->type);
    if (!type)
        type = strchr(constant->type, '*') ? type_pointer(cx, type_basic(TYPE_VOID))
                                           : type_handle(cx, constant->type);
    Symbol *symbol = new_symbol(s, SYMBOL_CONSTANT, name, type);
    if (!constant->value || constant->flags & PREDEFINED_OWN_VALUE)
        return symbol;
    // A double is a float under -cl-single-precision-constant, if the compiler's is a literal.
    if (type->kind == TYPE_DOUBLE && cx->options->single_precision_constant) {
        symbol->type = type_basic(TYPE_UNKNOWN);
        return symbol;
    }
    symbol->has_value = true;
    if (type_is_floating(type))
        symbol->real = literal_read_real(constant->value, type->kind);
    else
        symbol->integer = (int64_t)strtoull(constant->value, NULL, 0);
    return symbol;
}

static Symbol *constant_symbol(Sema *s, Name *name) {
    const PredefinedConstant *constant = predefined_constant(name->text, s->cx->options->standard);
    if (constant)
        return predefined_symbol(s, name, constant);
    if (name_is(name, "true") || name_is(name, "false")) {
        Symbol *symbol = new_symbol(s, SYMBOL_CONSTANT, name, type_basic(TYPE_BOOL));
        symbol->has_value = true;
        symbol->integer = name_is(name, "true");
        return symbol;
    }
    if (string_starts_with(name->text, "memory_order_") ||
        string_starts_with(name->text, "memory_scope_"))
        return new_symbol(s, SYMBOL_CONSTANT, name, type_basic(TYPE_INT));
    if (name_is(name, "__func__") || name_is(name, "__FUNCTION__") ||
        name_is(name, "__PRETTY_FUNCTION__"))
        return new_symbol(s, SYMBOL_CONSTANT, name, type_basic(TYPE_UNKNOWN));
    return NULL;
}

// Built-in functions and constants are many, so each is bound when it is first asked for.
Symbol *scope_predeclared(Sema *s, Name *name) {
    static const Type any_result = {.kind = TYPE_UNKNOWN};
    static const Type builtin_type = {.kind = TYPE_FUNCTION, .length = -1, .element = &any_result};
    bool is_known_undeclared = false;
    for (const Binding *binding = name->binding; binding; binding = binding->outer) {
        if (binding->namespace == NAMESPACE_ORDINARY && !binding->declaration)
            return binding->symbol;
        is_known_undeclared |= binding->namespace == NAMESPACE_UNDECLARED;
    }
    if (is_known_undeclared)
        return NULL;
    const Builtin *builtin = builtin_find(s->cx, name->text);
    Symbol *symbol =
        builtin ? new_symbol(s, SYMBOL_BUILTIN, name, &builtin_type) : constant_symbol(s, name);
    if (!symbol)
        return NULL;
    symbol->builtin = builtin;
    return bind_outermost(s, NAMESPACE_ORDINARY, symbol);
}

Symbol *scope_lookup(Sema *s, Name *name) {
    const Binding *binding = scope_visible(s, name->binding, NAMESPACE_ORDINARY);
    return binding ? binding->symbol : scope_predeclared(s, name);
}

static void warn_undeclared(Sema *s, const Node *use, bool is_called) {
    const char *name = use->name->text;
    const Location location = node_location(s->cx, use);
    if (!is_called)
        context_report(s->cx, SEVERITY_WARNING, location,
                       "'%s' is not declared; taken as a value that the host will supply "
                       "(-D%s=...)",
                       name, name);
    else if (!builtin_is_vendor_name(name))
        context_report(s->cx, SEVERITY_WARNING, location,
                       "'%s' is not declared%s; taken as a function that may do anything", name,
                       s->cx->diagnostics.count < MOST_SUGGESTIONS ? builtin_suggestion(s->cx, name)
                                                                   : "");
}

Symbol *scope_undeclared(Sema *s, const Node *use, bool is_called) {
    const Binding *binding = scope_visible(s, use->name->binding, NAMESPACE_UNDECLARED);
    if (binding)
        return binding->symbol;
    // The parsed file has shown all of its undeclared names, so this one is a rewrite's mistake.
    if (s->walk != WALK_UNIT)
        sema_fail(s, use, "'%s' is not declared here", use->name->text);
    s->has_undeclared = true;
    // A macro that is still a name here is one that --keep holds symbolic.
    if (!use->name->macro)
        warn_undeclared(s, use, is_called);
    return bind_outermost(s, NAMESPACE_UNDECLARED,
                          new_symbol(s, SYMBOL_UNKNOWN, use->name, type_basic(TYPE_UNKNOWN)));
}

// Copies of a declaration keep its place in the text. One that a pass made may stand for any other.
static bool are_declared_apart(const Symbol *one, const Symbol *other) {
    const Node *first = one->declaration, *second = other->declaration;
    if ((one->is_file_scope && other->is_file_scope) || (first && (first->flags & NODE_FRESH)) ||
        (second && (second->flags & NODE_FRESH)))
        return false;
    return !first || !second || first->span.first != second->span.first;
}

void scope_resolve(Sema *s, Node *use, Symbol *symbol) {
    const Symbol *meant = use->symbol;
    if (meant && meant->name == use->name && are_declared_apart(meant, symbol))
        sema_fail(s, use, "'%s' would mean something else here", use->name->text);
    use->symbol = symbol;
}

Symbol *scope_symbol_for(Sema *s, Node *declaration, SymbolKind kind, const Type *type) {
    Symbol *symbol = declaration->symbol;
    if (!symbol || symbol->declaration != declaration)
        symbol = NEW(s->cx, Symbol);
    // The list of uses starts anew, since a pass may still be reading the old one.
    *symbol = (Symbol){.kind = kind,
                       .name = declaration->name,
                       .type = type,
                       .declaration = declaration,
                       .is_file_scope = s->scope == 0};
    return declaration->symbol = symbol;
}
