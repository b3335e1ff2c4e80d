// The constants that a driver may find an operand to be.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_OPERAND_H
#define CLOPT_PASSES_ANALYSIS_POISON_OPERAND_H

#include "passes/analysis/computable.h"
#include "passes/analysis/poison.h"

// A driver inlines helpers, so their parameters stand for the arguments.
typedef struct Frame {
    const Node *call; // NULL for the function itself
    const struct Frame *caller;
    int depth;
    Knowledge *knowledge;
} Frame;

bool operand_is_computable(const Frame *frame, const Node *expression);
// The value of a lane, if it is the same on all paths.
bool operand_evaluate(const Frame *frame, const Node *expression, int lane, Value *result);
// Whether an assignment such as `total *= 1.5f` gives a constant that its variable can hold.
bool operand_update_fits(const Frame *frame, const Node *update);
// Adds the ways in which the lane may be a constant that the integer type cannot hold, or without a
// type the constant 0.
void operand_search(const Frame *frame, const Node *operand, int lane, const Type *destination,
                    Poisons *found);

#endif
