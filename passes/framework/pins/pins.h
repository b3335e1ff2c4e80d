// Pins: a rewrite relies on today's values of macros, the host's and the file's own, and on
// what headers declare, so the output refuses to compile under others.
#ifndef CLOPT_PASSES_FRAMEWORK_PINS_PINS_H
#define CLOPT_PASSES_FRAMEWORK_PINS_PINS_H

#include "frontend/tree/node.h"

typedef struct Pins Pins;

#define SAME_HEADERS_FLAG "--assume same-headers"

typedef struct PinObstacle {
    const char *reason; // NULL if there is none
    const char *flag;   // the options that would settle it, or NULL
} PinObstacle;

// Call it before any edit, though it does its work on demand. It relies on token spans, so later
// edits bear on its answers only through the built-ins that they call.
Pins *pins_create(Context *cx);

// Why a rewrite of this function of the original unit cannot be pinned. A preset pins only what the
// options or a device have settled.
PinObstacle pins_obstacle(Pins *pins, const Node *function, bool for_preset);

// Call it before each step. A preset's do not see what the tables and samplers of headers hold,
// unless the user vouches for the headers.
void pins_begin_step(Pins *pins, bool for_preset);

// Whether the current step is kept from seeing what this variable holds.
bool pins_hide(const Pins *pins, const Symbol *variable);

// Adds the macros that the function, and all that it reaches, depend on.
void pins_require(Pins *pins, const Node *function);

// Makes a build fail if that macro of a compiler's is defined, with "optimized without `lack`".
void pins_forbid(Pins *pins, const Node *function, const char *macro, const char *lack);

// The main file's text from `replaced.begin` to `replaced.end` gives way to `text`. It replaces the
// block of an earlier run, if there is one, and keeps that block's pins.
typedef struct TopBlock {
    Extent replaced;
    const char *text; // NULL if the file needs no change there
} TopBlock;

// It goes above the declaration that starts with a token, or below the one that ends with it.
typedef struct InnerBlock {
    uint32_t token;
    bool is_below;
    const char *text;
} InnerBlock;

// Their lines end in "\n".
typedef struct PinBlocks {
    TopBlock top;
    VECTOR(InnerBlock) inner; // in order
} PinBlocks;

PinBlocks pins_blocks(Pins *pins);

// A bundle holds today's headers, so it pins the macros that chose them, as far as they can be.
TopBlock pins_block_for_bundle(Context *cx);

#endif
