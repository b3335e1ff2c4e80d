// Edits to the declaration of a variable.
#ifndef CLOPT_PASSES_REWRITE_DECLARATION_H
#define CLOPT_PASSES_REWRITE_DECLARATION_H

#include "frontend/tree/symbol.h"

// False if the VARIABLE shares the head of a `for`, or the definition of a type, with others.
bool declaration_can_isolate(const Node *variable);
// Moves the other variables to declarations before and after. The variable's node stays.
void declaration_isolate(Context *cx, Node *variable);

// Renames a variable of a typed function, and all its uses.
void declaration_rename(Context *cx, const Symbol *variable, Name *name);

// Removes the ids, indices and pointers of a typed body that nothing reads any more.
void declaration_drop_unread(Context *cx, const Node *body);

#endif
