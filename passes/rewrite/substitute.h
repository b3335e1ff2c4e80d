// Copies of code in which variables give way to expressions.
#ifndef CLOPT_PASSES_REWRITE_SUBSTITUTE_H
#define CLOPT_PASSES_REWRITE_SUBSTITUTE_H

#include "frontend/tree/symbol.h"

typedef struct Substitution {
    const Symbol *variable;
    const Node *value; // of the variable's type, and not itself subject to substitution
} Substitution;

typedef VECTOR(Substitution) Substitutions;

// These return a copy with no parent. The variables must only be read in it.
Node *substitute_all(Context *cx, const Node *root, const Substitutions *substitutions);
Node *substitute_one(Context *cx, const Node *root, const Symbol *variable, const Node *value);

// Writes out the variables that `region` declares, as far as they have a sole value that is pure
// and reads no memory. NULL if the copy would be unreasonably large.
Node *substitute_locals(Context *cx, const Node *root, const Node *region);
// Whether substitute_locals() writes this variable out.
bool substitute_takes(const Symbol *variable, const Node *region);

#endif
