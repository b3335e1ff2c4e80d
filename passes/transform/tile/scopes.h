// The part of nest_normalize() that deals with declarations and their scopes.
#ifndef CLOPT_PASSES_TRANSFORM_TILE_SCOPES_H
#define CLOPT_PASSES_TRANSFORM_TILE_SCOPES_H

#include "passes/transform/tile/nest.h"

// That nothing outside the body hides a built-in of the new code. False once it has declined.
bool scopes_check_builtins(PassRun *run);

// Afterwards a name tells its variable, so that a declaration can move to any scope. Each declares
// one variable, within the loop if each trip sets it anew. A loop's head deals with its counter
// alone, and no block stands in a block.
void scopes_flatten(PassRun *run);

// A fresh name like the variable's: `src3` after `src2`.
Name *scopes_next_name(PassRun *run, const Symbol *variable);
// Whether it is a private integer or pointer that only assignments to its name can change.
bool scopes_is_plain_index(const Symbol *symbol);
// Makes the statement the first of the loop's body.
void scopes_begin_trips_with(Context *cx, const Node *loop, Node *statement);

#endif
