// Whether two accesses with one base can touch the same byte, given how their runs are related.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_MEETING_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_MEETING_H

#include "passes/analysis/bounds/extreme.h"
#include "passes/analysis/dependence/instance.h"
#include "passes/analysis/uniformity.h"

typedef enum Parties {
    ONE_ITEM,
    TWO_ITEMS,
    TWO_ITEMS_OF_A_GROUP,
    TWO_GROUPS,
    ANY_ITEMS,
} Parties;

// What is known of the two runs.
typedef struct Relation {
    Parties parties;
    const Node *scope;     // both lie in one run of this
    const Node *loop;      // unless NULL, the second is in a later trip of it,
    int64_t trips;         // by at most this many, unless that is 0
    Dimensions dimensions; // in which two items may differ
    const int64_t *group;  // unless NULL, sizes that the local ids are below
    // Of two items, `scope` says nothing unless this is set: then their group runs it in step.
    const Uniformity *uniformity;
    const Node *hoisted_to; // unless NULL, the first counts as made where this loop starts
} Relation;

// Whether the atom has one value in both.
bool relation_shares(Context *cx, const Relation *relation, const Atom *atom);
// Whether they are proven apart. With `extremes`, which may be NULL, the proof may add premises.
bool meeting_is_excluded(const Relation *relation, const Instance *one, const Instance *other,
                         Extremes *extremes);
// Adds premises under which the offset is exact.
bool meeting_assume_exact(const Instance *instance, Extremes *extremes);

#endif
