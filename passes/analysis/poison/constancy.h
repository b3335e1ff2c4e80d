// Private to this folder. The search for poison follows only some of the ways by which a constant
// can reach an operand. This sorts values by whether they keep to those, whatever a step reveals of
// arguments, counters and the low bits of ids.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_CONSTANCY_H
#define CLOPT_PASSES_ANALYSIS_POISON_CONSTANCY_H

#include "frontend/tree/node.h"

typedef enum Constancy {
    CONSTANCY_NEVER,    // it is made of data, on every path
    CONSTANCY_TRACED,   // if it becomes a constant, the search sees that
    CONSTANCY_UNTRACED, // it may become one unseen
} Constancy;

// A typed function, as one call runs it.
typedef struct Activation Activation;

Activation *constancy_begin(Context *cx, const Node *function);
// For a call of a helper. NULL past the limits on calls.
Activation *constancy_enter(Activation *caller, const Node *call);
Constancy constancy_of(Activation *activation, const Node *value);

#endif
