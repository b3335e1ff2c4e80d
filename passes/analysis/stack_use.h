// What a work-item takes of the stack of a CPU's driver. PoCL keeps each private array that stays
// in memory once for every work-item of a group, all on one stack of 8 MB.
#ifndef CLOPT_PASSES_ANALYSIS_STACK_USE_H
#define CLOPT_PASSES_ANALYSIS_STACK_USE_H

#include "frontend/tree/node.h"

enum {
    STACK_MOST_ITEMS = 4096, // of a group
    STACK_ITEM_BYTES = 1536, // that each of those may take
};

// Of a typed function. The driver inlines helpers, so theirs count for each call.
double stack_use_of(Context *cx, const Node *function);

#endif
