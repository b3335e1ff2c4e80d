// Private to this folder: the state of a series of questions, and how one is answered.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_QUESTIONS_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_QUESTIONS_H

#include "passes/analysis/dependence.h"
#include "passes/analysis/dependence/condition.h"
#include "passes/analysis/dependence/meeting.h"

typedef struct Views Views;

struct Dependences {
    Context *cx;
    const Settings *settings;
    const Node *region, *function;
    TestScope scope;
    const int64_t *group; // that is supposed, or NULL
    Views *views;         // what has been read; copies share it
    bool tells_lanes_apart;
    Condition condition;
};

const Uniformity *dependences_uniformity(const Dependences *dependences);
// A relation without a scope is about the region.
Dependence dependence_ask(Dependences *dependences, Relation relation, const Access *one,
                          const Access *other);

#endif
