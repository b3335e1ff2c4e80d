// Whether each work-item keeps to a part of a local array that is its own, and how that part looks.
#ifndef CLOPT_PASSES_ANALYSIS_OWNERSHIP_H
#define CLOPT_PASSES_ANALYSIS_OWNERSHIP_H

#include "frontend/tree/symbol.h"

enum { OWNED_MAX_RANK = 4 };

typedef struct OwnedUse {
    Node *element;                 // as written: scratch[lid][k]
    Node *indices[OWNED_MAX_RANK]; // within the part: k
} OwnedUse;

typedef struct Ownership {
    // Why the array may be shared, as what follows its name, and where; NULL if it is not.
    const char *obstacle;
    const Node *obstacle_at;
    bool lacks_only_group; // reqd_work_group_size might complete the proof

    const Type *element;
    int rank;                      // of one item's part; 0 for a single element
    Node *lengths[OWNED_MAX_RANK]; // as the author wrote them, where possible
    int64_t bytes;                 // of the part
    VECTOR(OwnedUse) uses;
    Nodes slices; // the VARIABLEs that point to an item's part; their uses are among `uses`
} Ownership;

// For a __local variable of a typed kernel.
Ownership ownership_analyze(Context *cx, const Symbol *array);
// Whether a GPU would keep an unshared part in registers.
bool ownership_fits_registers(Context *cx, const Ownership *owned);

#endif
