// Tells whether a kernel has changed since a variant was made of it.
#ifndef CLOPT_PASSES_FRAMEWORK_CHECKSUM_H
#define CLOPT_PASSES_FRAMEWORK_CHECKSUM_H

#include "frontend/support/map.h"
#include "frontend/tree/node.h"

// From each name of file scope to the Nodes of the unit that declare it.
Map checksum_index(Context *cx);

// The declarations of the name, and of each name that they mention, and so on.
Nodes checksum_reach(Context *cx, const Map *index, const char *name);

// It ignores layout, comments, how macros spell things, and redundant parentheses and braces.
unsigned checksum_of(Context *cx, const Nodes *declarations);

#endif
