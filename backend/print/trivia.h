// Comments and #defines that stood in text which a rewrite has replaced, and where they go instead.
#ifndef CLOPT_BACKEND_PRINT_TRIVIA_H
#define CLOPT_BACKEND_PRINT_TRIVIA_H

#include "backend/print/output.h"
#include "frontend/support/map.h"

typedef VECTOR(Extent) Extents;

// What gets lines of its own around one statement of a block.
typedef struct Trivia {
    Extents above, below;
} Trivia;

// For a function that has just been printed. Returns a map from statements to their Trivia.
Map trivia_find(const Output *output, const Node *function);

#endif
