// Private to this folder. Sorts values by whether a step could make them constants, by what it
// reveals of counters, ids, sizes and memory. Few forms are trusted, since a driver
// cancels and folds far more than the search for poison follows.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_CONSTANCY_H
#define CLOPT_PASSES_ANALYSIS_POISON_CONSTANCY_H

#include "frontend/tree/node.h"

typedef enum Constancy {
    CONSTANCY_NEVER,     // it is data, on every path
    CONSTANCY_UNTOUCHED, // it depends on nothing that the step reveals
    CONSTANCY_CHOSEN,    // it is data or one of a float variable's literals, which the search tries
    CONSTANCY_UNTRACED,  // it may become a constant unseen
} Constancy;

// A typed function, as one call runs it.
typedef struct Activation Activation;

Activation *constancy_begin(Context *cx, const Node *function);
// For a call of a helper. NULL past the limits on calls.
Activation *constancy_enter(Activation *caller, const Node *call);
Constancy constancy_of(Activation *activation, const Node *value);

#endif
