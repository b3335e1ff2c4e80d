// An integer division by zero, and a conversion of a float that an integer cannot hold, give some
// value on a device and harm nothing else. But a compiler that sees their operands as constants
// takes the result for poison, which spreads to other lanes and to all that is computed from it.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_H
#define CLOPT_PASSES_ANALYSIS_POISON_H

#include "frontend/tree/node.h"

// How plainly a compiler sees the constant, from the least to the most.
typedef enum Exposure {
    EXPOSURE_NONE,
    EXPOSURE_ACROSS_LOOP, // as the first value of a counter: unrolling would lay it bare
    EXPOSURE_ON_A_PATH,   // through a branch, a ?: or a `select`
    EXPOSURE_ALWAYS,
} Exposure;

typedef struct Poison {
    const Node *operand;
    Exposure exposure;
    const Node *source; // a value that the path takes, or NULL
} Poison;

typedef VECTOR(Poison) Poisons;

// The constant operands of such operations in a typed function, and in the helpers that it gives
// constants.
Poisons poison_find(Context *cx, const Node *function);
// Why the function must not stay as it is, if it has one that is no copy of one of `known`,
// or is more exposed than that; or NULL.
const char *poison_obstacle(Context *cx, const Node *function, const Poisons *known);

typedef enum ProofFlag {
    PROOF_REVEALS_ARGUMENTS = 1 << 0, // a step may make constants of the integer ones
    PROOF_FOR_POCL = 1 << 1,          // whose built-ins make poison of some constants
} ProofFlag;

// An operand in the function or its callees of which some step might make poison, for all that can
// be proven; or NULL. The search above follows only what a driver is known to see.
const Node *poison_find_unproven(Context *cx, const Node *function, unsigned flags);
// Whether a pass has written a test by which a branch may learn the value of an argument, as by
// `pitch >= 1` of a uint.
bool poison_has_sharp_test(Context *cx, const Node *function);

#endif
