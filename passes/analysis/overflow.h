// Signed overflow in code that is speculated, and so may run where the original skipped it. Its
// result is dropped there, but the overflow would be undefined, so it is computed as unsigned:
//
//     sum + a * b    ->    (int)((uint)sum + (uint)a * b)
//
// OpenCL C gives shifts and conversions some value for all operands, and whatever may trap is for
// effects_is_harmless() to find.
#ifndef CLOPT_PASSES_ANALYSIS_OVERFLOW_H
#define CLOPT_PASSES_ANALYSIS_OVERFLOW_H

#include "passes/analysis/range.h"

// Of the node alone, by its type: pointers and types that are not known count.
bool overflow_is_conceivable(Context *cx, const Node *node);
// The same for integers, unless the operands' ranges rule it out wherever it runs. `ranges` may
// be NULL, and leans on no test that speculation passes over.
bool overflow_is_possible(Context *cx, Ranges *ranges, const Node *node);
// Whether overflow_make_unsigned() takes such a node.
bool overflow_is_avoidable(Context *cx, const Node *node);

// The operations under `root` that may overflow, outer ones first. It passes over what `known`
// always evaluates too; that may be NULL.
Nodes overflow_find(Context *cx, Ranges *ranges, const Node *root, const Node *known);

// For avoidable operations that have parents, outer ones first. No value changes.
void overflow_make_unsigned(Context *cx, const Nodes *operations);
// The expression itself if nothing in it may overflow, else a copy in which all that is avoidable
// is avoided.
Node *overflow_avoid(Context *cx, Ranges *ranges, const Node *expression);

#endif
