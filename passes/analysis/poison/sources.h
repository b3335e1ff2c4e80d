// What a driver may find an expression to hold, by ways that no last assignment shows: a part of a
// variable, a pointer, a cell that was just stored, or a helper.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_SOURCES_H
#define CLOPT_PASSES_ANALYSIS_POISON_SOURCES_H

#include "frontend/tree/node.h"

// Of a typed lvalue: the scalars and vectors that its function may give to it, in any order of
// running. Of it or a call of a helper: also the arguments of the calls that may work it out.
Nodes sources_of(Context *cx, const Node *expression);
// Whether a source is such an argument, so that nothing is known of the value that it leads to.
bool sources_is_argument(const Node *source);

#endif
