// Known-bits analysis, by which a driver finds `(m * 4) & 3` and `0 >> n` to be 0.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_KNOWN_BITS_H
#define CLOPT_PASSES_ANALYSIS_POISON_KNOWN_BITS_H

#include "passes/analysis/poison/operand.h"

// Whether a scalar integer is 0, whatever its unknown operands are. It may err toward yes.
bool known_bits_are_zero(const Frame *frame, const Node *expression);

#endif
