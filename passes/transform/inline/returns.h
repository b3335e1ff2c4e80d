// Rewrites a function's body so that it runs to its end instead of returning.
#ifndef CLOPT_PASSES_TRANSFORM_INLINE_RETURNS_H
#define CLOPT_PASSES_TRANSFORM_INLINE_RETURNS_H

#include "passes/framework/pass.h"

// `body` is in no tree, and no two of its variables share a name. Each returned value is assigned
// to `result`, or just evaluated if that is NULL. Returns the new body.
Node *returns_eliminate(PassRun *run, Node *body, Node *result, const char *function);

#endif
