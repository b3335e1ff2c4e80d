// How the author wrote a node, for passes that must judge whether a change will read well.
#ifndef CLOPT_PASSES_ANALYSIS_SPELLING_H
#define CLOPT_PASSES_ANALYSIS_SPELLING_H

#include "frontend/tree/node.h"

typedef enum Spelling {
    SPELLED_BY_PASS,
    SPELLED_IN_PLACE,  // in the code, or in the argument of a macro there
    SPELLED_IN_MACRO,  // in a #define
    SPELLED_IN_OPTION, // in the value of a -D option
} Spelling;

// Of a node of one token.
Spelling spelling_of(const Context *cx, const Node *leaf);

// Whether a pass made the node, or changed something below it.
bool spelling_is_touched(const Node *node);

// Whether the node can be replaced without writing out a macro that is still intact: it is no
// mere part of an expansion.
bool spelling_is_free(const Context *cx, const Node *node);

// The macro whose one invocation the untouched node is, parentheses aside; else NULL.
const Name *spelling_macro(const Context *cx, const Node *node);

// Whether a -D option defines the macro.
bool spelling_is_option(const Context *cx, const Name *macro);

// Whether a pragma other than a loop's stands among the node's tokens. Its scope is its block.
bool spelling_has_pragma(const Context *cx, const Node *node);

#endif
