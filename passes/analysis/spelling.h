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

// Of the node's first token.
Spelling spelling_of(const Context *cx, const Node *node);

// Whether a pass made the node, or changed something below it.
bool spelling_is_touched(const Node *node);
// The same, or whether a pass brought it from elsewhere, as inlining does an argument.
bool spelling_is_new_here(const Node *node);

// Whether the node can be replaced without writing out a macro that is still intact. It may be a
// whole invocation, or lie in an argument, but not be a mere part of a macro's body.
bool spelling_is_free(const Context *cx, const Node *node);
// Whether a pass has already replaced a part of a macro's body within the node.
bool spelling_is_written_out(const Context *cx, const Node *node);

// The expression without its parentheses, as far as they do not belong to a macro that it names.
Node *spelling_bare(const Context *cx, Node *expression);
// The expression with the parentheses that can go along with it.
Node *spelling_enclosed(const Context *cx, Node *expression);

// The macro whose one invocation the untouched node is, parentheses aside; else NULL.
const Name *spelling_macro(const Context *cx, const Node *node);

// Whether a -D option defines the macro.
bool spelling_is_option(const Context *cx, const Name *macro);

#endif
