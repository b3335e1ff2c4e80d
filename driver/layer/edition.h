// One rewrite of a kernel, built and ready to launch.
#ifndef CLOPT_DRIVER_LAYER_EDITION_H
#define CLOPT_DRIVER_LAYER_EDITION_H

#include "driver/layer/routine.h"
#include "passes/framework/launch_range.h"

typedef struct Edition {
    struct Edition *older;
    Message answer; // clopt's, which holds the variant's name and the growths
    bool is_on_trial;
    clopt_range_rule rule;
    Growths growths;
    cl_program program;
    cl_kernel kernel;
    bool has_room;      // for its local memory; false until that is known for the bindings
    uint64_t serials[]; // of the bindings that `kernel` has
} Edition;

// Asks clopt for a rewrite that suits the call, and builds it. If there is none, the result is NULL
// and `*outcome` says why.
Edition *edition_obtain(const Call *call, LaunchHead head, Outcome *outcome);
void edition_free(Edition *edition);

// Changes the sizes into the edition's. False if they do not fit its rule.
bool edition_fit(const Edition *edition, NdRange *range);
// For one thread at a time. If it fails, nothing was enqueued.
cl_int edition_enqueue(Edition *edition, const Call *call, const NdRange *range, cl_event *event);

#endif
