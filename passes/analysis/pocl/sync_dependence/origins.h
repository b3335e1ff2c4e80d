// Private to this folder: which values stem from an id in a way that LLVM cannot cancel, so that
// PoCL keeps one for each work-item. `in[id]` does, but not `in[id & 0]`.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_SYNC_DEPENDENCE_ORIGINS_H
#define CLOPT_PASSES_ANALYSIS_POCL_SYNC_DEPENDENCE_ORIGINS_H

#include "frontend/tree/symbol.h"

typedef struct Origins Origins;

// No parameter counts, since a helper may be given what the group shares.
Origins *origins_create(Context *cx, const Node *function);
// Call it for each write to a private variable, in source order.
void origins_note_write(Origins *origins, const Symbol *variable, const Node *value);
bool origins_include_id(const Origins *origins, const Node *value);
// Whether the variable's last write did, be it only to a part.
bool origins_last_had_id(const Origins *origins, const Symbol *variable);

#endif
