// Decides which pipeline to measure next, from what has been measured so far.
#ifndef CLOPT_DRIVER_TUNE_SEARCH_H
#define CLOPT_DRIVER_TUNE_SEARCH_H

#include "driver/run/device/device.h"
#include "driver/tune/problem.h"
#include "frontend/support/map.h"
#include "passes/plan/space.h"

typedef enum Verdict {
    VERDICT_PENDING, // not measured, or not yet
    VERDICT_TIMED,
    VERDICT_REFUSED, // by the device, or it crashed or hung the driver
    VERDICT_WRONG,   // a bug in clopt: other results, or a rewrite that failed
} Verdict;

typedef struct Candidate Candidate;
struct Candidate {
    Strings steps; // only those that do something
    Verdict verdict;
    double seconds;   // if timed
    const char *note; // else why not
    bool is_preset;   // -O2, or the plan that it would take

    Steps proposed;          // with those that do nothing here, but may in a neighbour
    const Candidate *parent; // of which it is a neighbour, or NULL
    const char *move;        // by which
    Moves moves;             // to its own neighbours, once they are listed; the untried are left
    bool has_moves;
};

typedef VECTOR(Candidate *) Candidates;

typedef struct Search {
    const Problem *problem;
    const TunedKernel *kernel;
    Space space;
    Candidates candidates; // each with another output; the original first
    size_t starts_taken;
    bool has_tried_preset;
    Map seen;  // pipelines and outputs, by their interned bytes
    Map gains; // from the interned name of a move to what it gained the last time
} Search;

Search *search_create(const Problem *problem, const TunedKernel *kernel, double original_seconds);
// NULL if nothing new can be proposed until more is measured, or past the deadline.
Candidate *search_next(Search *search, double deadline);
// Learns from a candidate that has its verdict.
void search_record(Search *search, const Candidate *candidate);

// Whether its first candidate, which is -O2 if that changes the kernel, has no verdict yet.
bool search_awaits_first(const Search *search);

// A time, with a small charge for each step, so that one that gains nothing is not kept.
double candidate_cost(const Candidate *candidate, double seconds);
// Those that were timed, by that cost.
Candidates search_ranking(const Search *search);
// The steps, each for this kernel only, joined by commas.
const char *search_pipeline(const Search *search, const Strings *steps);

#endif
