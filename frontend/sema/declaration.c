// Declaring variables, typedefs, parameters and functions, and checking initializers.
#include "frontend/sema/checker.h"

#include "frontend/options.h"
#include "frontend/sema/constant.h"

static void bind_once(Sema *s, Node *declared) {
    const Binding *earlier = scope_visible(s, declared->name->binding, NAMESPACE_ORDINARY);
    const bool are_typedefs = earlier && earlier->symbol->kind == SYMBOL_TYPEDEF &&
                              declared->symbol->kind == SYMBOL_TYPEDEF;
    if (earlier && earlier->declaration && earlier->scope == s->scope && !are_typedefs)
        sema_fail(s, declared, "'%s' is declared twice", declared->name->text);
    scope_bind(s, declared->name, NAMESPACE_ORDINARY, declared->symbol, declared);
}

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR || type->record ||
           type->kind == TYPE_UNKNOWN;
}

// Moves `index` to the element that an initializer is for. False where that takes more than
// counting: braces are left out, or a designator reaches into an element.
static bool find_element(const Type *element, const Node *initializer, int64_t *index) {
    if (initializer->kind == NODE_DESIGNATED) {
        const Node *designator = initializer->children[0];
        if (initializer->count != 2 || designator->name ||
            !constant_integer(designator->children[designator->children[1] ? 1 : 0], index) ||
            *index < 0 || *index > INT32_MAX)
            return false;
        initializer = initializer->children[1];
    }
    return initializer->kind == NODE_INITIALIZERS ||
           (is_aggregate(element)
                ? type_equal(element, initializer->type)
                : initializer->type->kind != TYPE_ARRAY || element->kind == TYPE_POINTER);
}

static int64_t initialized_length(const Type *element, const Node *initializer) {
    if (initializer->kind != NODE_INITIALIZERS)
        return initializer->type->kind == TYPE_ARRAY ? initializer->type->length : -1;
    int64_t length = 0, index = 0;
    for (uint32_t i = 0; i < initializer->count; i++) {
        // An undeclared name may stand for a whole list.
        const Node *child = initializer->children[i];
        if ((node_is_expression(child) && child->type->kind == TYPE_UNKNOWN) ||
            !find_element(element, child, &index))
            return -1;
        length = ++index > length ? index : length;
    }
    return length;
}

static void check_elements(Sema *s, Node *node) {
    if (node_is_expression(node)) {
        check_value(s, node);
        return;
    }
    sema_descend(s, node);
    node->type = type_basic(TYPE_UNKNOWN);
    for (uint32_t i = 0; i < node->count; i++)
        if (node->children[i])
            check_elements(s, node->children[i]);
    sema_ascend(s);
}

const Type *check_initializer(Sema *s, const Type *type, Node *initializer) {
    check_elements(s, initializer);
    if (type->kind == TYPE_ARRAY && type->length < 0) {
        const int64_t length = initialized_length(type->element, initializer);
        const Node *declared = initializer->parent;
        const Node *name = declared->kind == NODE_VARIABLE
                               ? declarator_name(declared->children[VARIABLE_DECLARATOR])
                               : NULL;
        // A length that is written stands, even if only the host knows it.
        const bool is_open = name && name->parent->kind == NODE_DECLARED_ARRAY &&
                             !name->parent->children[ARRAY_LENGTH];
        if (is_open)
            type = type_array(s->cx, type->element, length);
    }
    if (initializer->kind == NODE_INITIALIZERS)
        initializer->type = type;
    else if (type->kind != TYPE_ARRAY || initializer->type->kind != TYPE_ARRAY)
        check_conversion(s, initializer, type);
    return type;
}

static void declare_typedef(Sema *s, Node *variable, const Type *type) {
    // The alias stands for the type less its qualifiers, and a handle's says which it is.
    if (type->kind != TYPE_HANDLE) {
        Type *aliased = type_copy(s->cx, type);
        aliased->alias = type_unqualified(s->cx, type) == type ? variable->name->text : type->alias;
        type = aliased;
    }
    variable->type = type;
    scope_symbol_for(s, variable, SYMBOL_TYPEDEF, type);
    bind_once(s, variable);
}

// The file's latest binding of the name to a symbol of that kind, in sight or not.
static const Binding *file_binding(const Name *name, SymbolKind kind) {
    const Binding *binding = name->binding;
    while (binding && (binding->scope > 0 || binding->namespace != NAMESPACE_ORDINARY ||
                       binding->symbol->kind != kind))
        binding = binding->outer;
    return binding;
}

static void declare_variable(Sema *s, Node *variable, const Specified *specified,
                             const Type *type) {
    const bool is_lasting = s->scope == 0 || specified->is_static || specified->is_extern;
    if (type->kind == TYPE_VOID || (type->record && !type->record->is_complete && !is_lasting))
        sema_fail(s, variable, "'%s' has the incomplete type '%s'", variable->name->text,
                  sema_spell(s, type));
    if (type->space == SPACE_LOCAL && s->scope > 1)
        sema_fail(s, variable, "a __local variable must be declared in a kernel's outermost block");
    if (is_lasting && type->space == SPACE_PRIVATE)
        type = type_qualified(s->cx, type,
                              s->cx->options->standard >= 200 ? SPACE_GLOBAL : SPACE_CONSTANT,
                              type->is_const);
    variable->type = type;
    const Binding *earlier = s->scope == 0 || specified->is_extern
                                 ? file_binding(variable->name, SYMBOL_VARIABLE)
                                 : NULL;
    if (earlier) {
        variable->symbol = earlier->symbol;
        scope_bind(s, variable->name, NAMESPACE_ORDINARY, variable->symbol, variable);
    } else if (specified->is_extern && s->scope > 0) {
        // Other functions may reach the same object through another symbol.
        sema_freeze(s);
        Symbol *symbol = scope_symbol_for(s, variable, SYMBOL_VARIABLE, type);
        symbol->is_file_scope = true;
        scope_bind(s, variable->name, NAMESPACE_ORDINARY, symbol, variable);
    } else {
        scope_symbol_for(s, variable, SYMBOL_VARIABLE, type)->is_file_scope = is_lasting;
        bind_once(s, variable);
    }
    Node *initializer = variable->children[VARIABLE_INITIALIZER];
    if (!initializer)
        return;
    variable->type = check_initializer(s, type, initializer);
    if (specified->is_inferred)
        variable->type = type_within(s, type_decayed(s->cx, initializer->type), type);
    variable->symbol->declaration = variable;
    variable->symbol->type = variable->type;
}

// It has no declaration, so no call to it is looked into.
static Symbol *opaque_function(Sema *s, const Node *declared) {
    Symbol *symbol = NEW(s->cx, Symbol);
    *symbol = (Symbol){.kind = SYMBOL_FUNCTION,
                       .name = declared->name,
                       .type = declared->type,
                       .is_file_scope = true};
    return symbol;
}

// The symbol for all overloads of a name; NULL if it has none.
static Symbol *overload_set(Sema *s, const Node *declared, const Specified *specified,
                            const Binding *earlier) {
    if (earlier && !earlier->symbol->declaration)
        return earlier->symbol;
    const bool is_overloadable =
        node_attribute(declared, "overloadable") || (s->overloads_all && !specified->is_kernel);
    return is_overloadable ? opaque_function(s, declared) : NULL;
}

static bool is_bound_to(const Name *name, const Node *declared) {
    for (const Binding *binding = name->binding; binding; binding = binding->outer)
        if (binding->declaration == declared)
            return true;
    return false;
}

// All declarations of a function share one symbol. So does a definition that replaces another, or
// that comes back when the replacement is undone.
static void declare_function(Sema *s, Node *declared, const Specified *specified) {
    const Binding *earlier = file_binding(declared->name, SYMBOL_FUNCTION);
    Symbol *set = overload_set(s, declared, specified, earlier);
    Symbol *symbol = earlier && !set ? earlier->symbol : NULL;
    const bool is_definition = declared->kind == NODE_FUNCTION;
    if (symbol && is_definition && symbol->declaration->kind == NODE_FUNCTION &&
        s->walk == WALK_UNIT)
        sema_fail(s, declared, "'%s' is defined twice", declared->name->text);
    if (set && declared->symbol && declared->symbol->declaration == declared)
        symbol = declared->symbol;
    if (!symbol) {
        symbol = NEW(s->cx, Symbol);
        *symbol = (Symbol){.kind = SYMBOL_FUNCTION, .name = declared->name, .is_file_scope = true};
    }
    if (is_definition || !symbol->declaration) {
        symbol->declaration = declared;
        symbol->type = declared->type;
    }
    if (!is_definition && s->walk == WALK_UNIT)
        VECTOR_PUSH(s->cx, &symbol->prototypes, declared);
    symbol->is_kernel |= specified->is_kernel;
    declared->symbol = symbol;
    if (s->scope > 0 || s->walk == WALK_UNIT || !is_bound_to(declared->name, declared))
        scope_bind(s, declared->name, NAMESPACE_ORDINARY, set ? set : symbol, declared);
}

void check_declaration(Sema *s, Node *declaration) {
    const Specified specified = check_specifiers(s, declaration->children[SPECIFIERS]);
    for (uint32_t i = 1; i < declaration->count; i++) {
        Node *variable = declaration->children[i];
        const Type *type = check_declarator(s, &specified, variable->children[VARIABLE_DECLARATOR]);
        variable->type = check_attributed_type(s, variable, type);
        if (variable->children[VARIABLE_INITIALIZER] &&
            (specified.is_typedef || type->kind == TYPE_FUNCTION))
            sema_fail(s, variable, "'%s' cannot have an initializer", variable->name->text);
        if (specified.is_typedef)
            declare_typedef(s, variable, variable->type);
        else if (type->kind == TYPE_FUNCTION)
            declare_function(s, variable, &specified);
        else
            declare_variable(s, variable, &specified, variable->type);
    }
}

const Type *check_parameter(Sema *s, Node *parameter) {
    const Specified specified = check_specifiers(s, parameter->children[SPECIFIERS]);
    const Type *type = check_declarator(s, &specified, parameter->children[DECLARATOR]);
    if (type->kind == TYPE_ARRAY)
        type = check_array_parameter(s, &specified, parameter->children[DECLARATOR], type);
    parameter->type = check_attributed_type(s, parameter, type);
    if (parameter->name) {
        scope_symbol_for(s, parameter, SYMBOL_PARAMETER, parameter->type);
        bind_once(s, parameter);
    }
    return parameter->type;
}

// The body sees a parameter, and the tag and the enumerators that its type defines.
static void bind_parameter(Sema *s, Node *parameter) {
    FOR_EACH_NODE (node, parameter->children[SPECIFIERS]) {
        const bool is_tag = node->kind == NODE_TAGGED && node->children[TAGGED_MEMBERS];
        if (node->symbol && (is_tag || node->kind == NODE_ENUMERATOR))
            scope_bind(s, node->name, is_tag ? NAMESPACE_TAG : NAMESPACE_ORDINARY, node->symbol,
                       node);
    }
    if (parameter->name)
        scope_bind(s, parameter->name, NAMESPACE_ORDINARY, parameter->symbol, parameter);
}

void check_function(Sema *s, Node *function) {
    s->function = function;
    const Specified specified = check_specifiers(s, function->children[SPECIFIERS]);
    function->type = check_declarator(s, &specified, function->children[DECLARATOR]);
    check_attributes(s, function->children[ATTRIBUTES]);
    declare_function(s, function, &specified);

    s->declared = (Nodes){0};
    scope_open(s);
    FOR_EACH_CHILD (parameter, function_declarator(function))
        if (parameter->kind == NODE_PARAMETER)
            bind_parameter(s, parameter);
    s->result = function->type->element ? function->type->element : function->type;
    check_body(s, function->children[FUNCTION_BODY]);
    scope_close(s);
    function->symbol->locals = s->declared;
    s->declared = (Nodes){0};
    s->function = NULL;
}

void check_old_function(Sema *s, Node *function) {
    context_report(s->cx, SEVERITY_WARNING, node_location(s->cx, function),
                   "'%s' is declared in the style of K&R C, so it is copied through; if it is a "
                   "macro that the host defines, pass it with -D",
                   function->name->text);
    const Type *result = check_expression(s, function);
    function->type =
        type_copy(s->cx, &(Type){.kind = TYPE_FUNCTION, .length = -1, .element = result});
    scope_bind(s, function->name, NAMESPACE_ORDINARY, opaque_function(s, function), function);
}

void check_static_assertion(Sema *s, Node *assertion) {
    FOR_EACH_CHILD (operand, assertion)
        check_value(s, operand);
    int64_t truth;
    const Node *message = assertion->children[1];
    if (constant_integer(assertion->children[0], &truth) && !truth)
        sema_fail(s, assertion, "this static assertion fails%s%s", message ? ": " : "",
                  message && message->name ? message->name->text : "");
}
