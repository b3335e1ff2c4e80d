// Private to this folder: where the value goes that a statement leaves in a variable.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_SYNC_DEPENDENCE_READS_H
#define CLOPT_PASSES_ANALYSIS_POCL_SYNC_DEPENDENCE_READS_H

#include "frontend/tree/symbol.h"

// `is_past_stops` says that no barrier follows in the source, nor a loop that PoCL may add one to.
bool reads_may_cross_barrier(const Symbol *variable, const Node *statement, bool is_past_stops);

#endif
