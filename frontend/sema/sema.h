// Binds names and gives every expression its type. It is a walk of its own, apart from parsing,
// so that it can run again over what a pass has built.
#ifndef CLOPT_FRONTEND_SEMA_SEMA_H
#define CLOPT_FRONTEND_SEMA_SEMA_H

#include "frontend/tree/symbol.h"

void sema_unit(Context *cx);
// Whether the unit uses a name that it does not declare.
bool sema_has_undeclared(const Context *cx);

// Binds and types a function of the unit afresh, in time linear in its size, and recomputes its
// symbols' uses. Fails on whatever a compiler would refuse, so it also validates a rewrite; and
// on a name that has come to mean another declaration.
void sema_function(Context *cx, Node *function);

// Types the untyped nodes of an expression, which need not be in the tree. Names keep their
// symbols and types; those with neither are looked up at file scope.
void sema_expression(Context *cx, Node *expression);

// What `name` would mean if written at `place`; NULL if nothing.
Symbol *sema_lookup(Context *cx, const Node *place, Name *name);

// The lanes that a swizzle selects, in order. Returns how many.
int swizzle_lanes(const Node *member, int lanes[16]);

// The most that an `aligned` attribute of the unit has asked for, or 0.
int64_t sema_largest_alignment(const Context *cx);

#endif
