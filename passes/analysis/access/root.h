// Private to this folder: the `root` of an Address.
#ifndef CLOPT_PASSES_ANALYSIS_ACCESS_ROOT_H
#define CLOPT_PASSES_ANALYSIS_ACCESS_ROOT_H

#include "frontend/tree/symbol.h"

// NULL if it is not known.
Symbol *root_behind(const Node *pointer);
Symbol *root_around(const Node *lvalue);

#endif
