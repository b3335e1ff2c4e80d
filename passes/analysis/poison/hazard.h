// The operands of which a constant may be poison. All take a typed expression.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_HAZARD_H
#define CLOPT_PASSES_ANALYSIS_POISON_HAZARD_H

#include "frontend/tree/node.h"

bool hazard_is_divisor(const Node *node);
// The integer type to which a float, or each of its lanes, is converted without saturation; or
// NULL.
const Type *hazard_integer_made_of(Context *cx, const Node *node);
// Whether that may be another integer, as for an item of a list or an argument of an overload.
bool hazard_is_guessed(const Node *node);
// As `total *= 1.5f` for an integer. What is converted there is the result.
bool hazard_updates_through_float(const Node *node);

#endif
