// The iteration domain of a place in a function: what holds whenever a work-item gets there, from
// the tests and loops around it, the launch, and the meaning of min, max, clamp and division.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_DOMAIN_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_DOMAIN_H

#include "passes/analysis/affine.h"
#include "passes/analysis/dependence/facts.h"

// How the trips of a loop around the place are told apart: each adds `stride` to `position`.
typedef struct Counter {
    const Node *loop;
    Atom variable;
    Polynomial position; // the variable; the number of the trip, if the step is no constant
    int64_t stride;
    int64_t modulus;  // unless it is 0, the position may wrap around by multiples of it
    Polynomial value; // of the variable, in terms of the position
} Counter;

// What would be known of a counter that cannot be proven not to wrap, as after `i += size`.
typedef struct Supposition {
    Polynomial claim; // it does not wrap if that is >= 0
    size_t known;     // under this many of the first facts, which hold on every trip
    Polynomial fact;  // that it stays on one side of its start
} Supposition;

typedef struct Domain {
    Reading reading;
    const Node *place;
    Facts facts; // the outermost first; each atom stands for its value at the place
    Atoms atoms;
    VECTOR(Counter) counters;
    VECTOR(Supposition) suppositions;
    int flags_followed; // variables that hold a test
} Domain;

// The reading has POLYNOMIAL_INDEX and ranges.
Domain domain_of(const Reading *reading, const Node *place);
// Adds what is known of the atoms of a value that was read at the place.
void domain_admit(Domain *domain, Polynomial value);
// The provisos that do not follow from the facts.
Provisos domain_unproven(Domain *domain, const Provisos *provisos);
// Relates the global, local and group ids of a dimension.
void domain_relate_ids(Domain *domain, int dimension);

#endif
