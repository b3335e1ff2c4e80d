// Private to this folder. All that a holder is given, wherever and in whatever order. A holder is a
// variable or an array, a helper's parameter, a helper for its result, or an entry point's buffer.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_GIVENS_H
#define CLOPT_PASSES_ANALYSIS_POISON_GIVENS_H

#include "frontend/support/map.h"
#include "passes/analysis/access.h"

typedef struct Given {
    const Symbol *holder;
    const Type *type;  // to which the value is converted
    const Node *value; // an expression or an initializer list; NULL if it is not known
} Given;

typedef VECTOR(Given) GivenList;

typedef struct Givens {
    const Node *root;
    Nodes functions; // the root and its callees
    GivenList all;
    Map by_holder;  // to a GivenList
    bool has_stray; // a store that may reach any buffer
} Givens;

// Of a typed function and its callees.
const Givens *givens_collect(Context *cx, const Node *root);
GivenList givens_of(const Givens *givens, const Symbol *holder);
// The root's buffer of which the access moves elements, lanes or members, of their own type; or
// NULL.
const Symbol *givens_buffer(const Givens *givens, const Access *access);
// Whether the list of a variable, an array or a parameter tells all that it may hold.
bool givens_cover(const Givens *givens, const Symbol *variable);

#endif
