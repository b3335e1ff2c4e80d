// What a name is bound to.
#ifndef CLOPT_FRONTEND_TREE_SYMBOL_H
#define CLOPT_FRONTEND_TREE_SYMBOL_H

#include "frontend/tree/type.h"

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_PARAMETER,
    SYMBOL_FUNCTION,
    SYMBOL_TYPEDEF,
    SYMBOL_ENUMERATOR,
    SYMBOL_BUILTIN,  // a built-in function
    SYMBOL_CONSTANT, // a predefined constant such as FLT_MAX or true
    SYMBOL_UNKNOWN,  // undeclared: a value that the host will supply, or a vendor's function
} SymbolKind;

// A declaration keeps its symbol when its function is checked again; a clone of it gets a new one.
struct Symbol {
    SymbolKind kind;
    Name *name;
    const Type *type;
    // The VARIABLE, PARAMETER, ENUMERATOR or FUNCTION. For a function it is the definition; where
    // there is none, or the name is overloaded, it is a VARIABLE or NULL.
    Node *declaration;
    const struct Builtin *builtin;
    bool is_file_scope; // or static
    bool is_kernel;
    bool is_called; // of a function: some function of the unit calls it, or did before an edit
    // Of an enumerator or a predefined constant, where all compilers agree on it:
    bool has_value;
    int64_t integer;
    double real;
    unsigned effects; // of a function: what passes/analysis/effects/nodes.c remembers; 0 until then
    // Of a function, as of the last time that its definition was checked: the nodes in it that
    // declare a parameter, variable, typedef, enumerator or function, in source order.
    Nodes locals;
    Nodes prototypes; // of a function: the VARIABLEs of the source that declare it
    // Of a function's own variables and parameters, as of the last time that it was checked:
    Nodes uses;      // every NAME bound to it, in source order
    bool is_changed; // it, or a member, lane or element of it, is assigned after its initializer
    bool is_escaped; // the address of it or of a part is taken, or as an array it decays
};

// The symbol of an expression that is a name, parentheses aside; else NULL.
Symbol *expression_symbol(const Node *expression);
// The definition that a call runs, or NULL.
Node *call_definition(const Node *call);
// As node_attribute(), for the prototypes of a FUNCTION, whose attributes it inherits.
Node *function_prototype_attribute(const Node *function, const char *name);

#endif
