// The write that gives a variable the value which a use reads, where the source shows just one.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_WRITER_H
#define CLOPT_PASSES_ANALYSIS_POISON_WRITER_H

#include "frontend/tree/node.h"

// The last statement to write the variable on the way to its use, or NULL. Each statement that is
// passed costs a unit of fuel.
const Node *writer_last(const Node *name, int *fuel);
// The assignment, increment or decrement that a statement consists of, or NULL.
const Node *writer_write(const Node *statement);
// The value of a plain assignment that every way to the use passes last, or NULL.
const Node *writer_last_value(const Node *name, int *fuel);

#endif
