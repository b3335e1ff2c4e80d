// The type checker's state, and what its parts ask of one another.
#ifndef CLOPT_FRONTEND_SEMA_CHECKER_H
#define CLOPT_FRONTEND_SEMA_CHECKER_H

#include "frontend/sema/builtin.h"
#include "frontend/sema/sema.h"
#include "frontend/support/map.h"

typedef enum Namespace { NAMESPACE_ORDINARY, NAMESPACE_TAG, NAMESPACE_UNDECLARED } Namespace;

// One declaration of a name. A name lists its bindings from the innermost outwards: a function's,
// which go when their scope closes; the file's, which stay for good; then the predeclared one.
typedef struct Binding {
    struct Binding *outer;
    Name *name;
    Namespace namespace;
    uint32_t scope; // how many scopes deep; 0 for the file
    Symbol *symbol;
    // At file scope, what declares it. Edits and their undoing show and hide a binding through it.
    Node *declaration;
} Binding;

typedef enum Walk {
    WALK_UNIT,       // over the whole tree, as it was parsed
    WALK_FUNCTION,   // over one function again
    WALK_EXPRESSION, // over new nodes only, outside any scope
} Walk;

struct Sema {
    Context *cx;
    Walk walk;
    VECTOR(Binding *) locals; // in the order of their declarations
    Binding *spare;           // out of scope, to be used again
    uint32_t scope;
    uint32_t depth;      // in the tree
    bool has_undeclared; // some name is bound to a SYMBOL_UNKNOWN
    bool has_packed;     // some `#pragma pack` may change the layout of structs
    bool overloads_all;  // some `#pragma clang attribute` may make any function overloadable

    Node *function;
    Nodes declared; // in it so far, for its symbol's `locals`
    const Type *result;
    uint32_t loops;
    bool in_loop_head; // the condition or step of the innermost loop
    Map *cases;        // the values of the innermost switch; NULL outside one
    Map labels;
    Nodes gotos;
    int64_t largest_alignment;
};

_Noreturn void sema_fail(Sema *s, const Node *at, const char *format, ...) PRINTF_LIKE(3);
// Every recursive step goes between these two, which bounds the height of the tree.
void sema_descend(Sema *s, const Node *node);
static inline void sema_ascend(Sema *s) {
    s->depth--;
}
const char *sema_spell(Sema *s, const Type *type);
// Notes that the function at hand holds something that is not looked into.
void sema_freeze(Sema *s);

// scope.c
void scope_predeclare(Sema *s);
void scope_open(Sema *s);
void scope_close(Sema *s);
// Binds in the current scope.
void scope_bind(Sema *s, Name *name, Namespace namespace, Symbol *symbol, Node *declaration);
// The first binding from `binding` outwards that is in sight; NULL if none.
Binding *scope_visible(const Sema *s, Binding *binding, Namespace namespace);
// What a name means here, built-in functions and constants included; NULL if nothing.
Symbol *scope_lookup(Sema *s, Name *name);
// What a name would mean had the program not declared it; NULL if nothing.
Symbol *scope_predeclared(Sema *s, Name *name);
// The SYMBOL_UNKNOWN for an undeclared name, which is warned about once.
Symbol *scope_undeclared(Sema *s, const Node *use, bool is_called);
// Makes `symbol` what a name means. Fails if a rewrite has moved the name to where another of the
// author's declarations captures it.
void scope_resolve(Sema *s, Node *use, Symbol *symbol);
// The symbol that a node declares: the one that it had, with no uses, or a new one.
Symbol *scope_symbol_for(Sema *s, Node *declaration, SymbolKind kind, const Type *type);

// specifier.c
typedef struct Specified {
    const Type *type;
    bool names_space; // also if it is __private
    bool is_typedef, is_static, is_extern, is_kernel, is_inferred;
} Specified;

Specified check_specifiers(Sema *s, Node *specifiers);
// The type that a declarator, which may be NULL, makes of the specifiers.
const Type *check_declarator(Sema *s, const Specified *specified, Node *declarator);
const Type *check_type_name(Sema *s, Node *type_name);
// The pointer that a parameter of an array type is.
const Type *check_array_parameter(Sema *s, const Specified *specified, Node *declarator,
                                  const Type *array);
// The type of a part of an object: it shares the qualifiers and the space of the whole.
const Type *type_within(Sema *s, const Type *part, const Type *whole);

// attribute.c. Each takes a LIST, or NULL, and passes over what is no attribute or loop hint.
void check_attributes(Sema *s, Node *list);
bool list_has_attributes(const Node *list);
// The type as attributes such as `ext_vector_type` change it.
const Type *attributes_retype(Sema *s, const Node *list, const Type *type);
// The type of a VARIABLE or PARAMETER, with the attributes that follow its declarator.
const Type *check_attributed_type(Sema *s, const Node *declared, const Type *type);

// tagged.c
const Type *check_tagged(Sema *s, Node *tagged);
// Whether a type's name has come to stand for another type than was `meant`, which may be NULL.
bool names_another_type(const Type *meant, const Type *found);
// The type of a member, which may be one of an anonymous member; NULL if there is none.
const Type *record_member(Sema *s, const Type *record, const Name *name);

// declaration.c
void check_declaration(Sema *s, Node *declaration);
void check_function(Sema *s, Node *function);
// For an OPAQUE item of the unit that has a name.
void check_old_function(Sema *s, Node *function);
void check_static_assertion(Sema *s, Node *assertion);
const Type *check_parameter(Sema *s, Node *parameter);
// Returns the type, with an array's length filled in where the initializer gives it.
const Type *check_initializer(Sema *s, const Type *type, Node *initializer);

// statement.c
void check_statement(Sema *s, Node *statement);
void check_body(Sema *s, Node *body);

// expression.c
const Type *check_expression(Sema *s, Node *expression);
// For an expression whose value is taken: the type of that value.
const Type *check_value(Sema *s, Node *expression);
const Type *check_callee(Sema *s, Node *callee);
// Fails unless the expression is an object that can be assigned to, and notes the change.
const Type *check_target(Sema *s, Node *target);
const Type *check_address(Sema *s, Node *operand);

// operation.c
const Type *check_unary(Sema *s, Node *unary);
const Type *check_binary(Sema *s, Node *binary);
const Type *check_assignment(Sema *s, Node *assignment);
const Type *check_conditional(Sema *s, Node *conditional);
// Fails unless the expression can be tested by `if` and the loops.
void check_condition(Sema *s, Node *condition);

// conversion.c
// Fails unless a typed expression converts implicitly.
void check_conversion(Sema *s, const Node *value, const Type *to);
const Type *check_cast(Sema *s, Node *cast);
const Type *check_vector(Sema *s, Node *vector);

// call.c
const Type *check_call(Sema *s, Node *call);

// builtin.c and signature.c
const Builtin *builtin_find(Context *cx, const char *name);
// " (did you mean 'x'?)" if a built-in is spelled much like `name`, or "".
const char *builtin_suggestion(Context *cx, const char *name);
const Type *check_builtin_call(Sema *s, const Node *call, const Builtin *builtin);
const Type *builtin_parameter_type(Context *cx, const Node *call, uint32_t argument);

#endif
