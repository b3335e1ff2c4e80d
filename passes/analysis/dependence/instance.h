// An access as the dependence analysis sees it: the bytes that it touches, and when it is made.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_INSTANCE_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_INSTANCE_H

#include "passes/analysis/access.h"
#include "passes/analysis/dependence/domain.h"

typedef struct Instance {
    Atom base;
    Polynomial offset; // in bytes; exact if the provisos hold
    int64_t size;
    Provisos provisos; // those that the domain does not prove
    Domain domain;
} Instance;

// As if it were made at `place`: its own node, or a loop in which its address stays the same. NULL
// if the address is not known, as for a pointer that is passed to a helper.
Instance *instance_of(const Reading *reading, const Access *access, const Node *place,
                      bool tells_lanes_apart);

#endif
