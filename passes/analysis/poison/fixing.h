// Private to this folder. Tests from which a driver may learn the value of what is no constant, as
// it does from `if (id == j)` once j is one.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_FIXING_H
#define CLOPT_PASSES_ANALYSIS_POISON_FIXING_H

#include "passes/analysis/poison/constancy.h"

typedef enum Fixable {
    FIXABLE_INTEGERS = 1 << 0,
    FIXABLE_FLOATS = 1 << 1,
    FIXABLE_ARGUMENTS = 1 << 2,
} Fixable;

// The Fixable bits of a typed node, after a step that makes counters and the like constant.
unsigned fixing_by(Context *cx, Activation *activation, const Node *node);

#endif
