// What `run` does at each launch: gets a kernel's rewrite, and decides whether it runs this time.
#ifndef CLOPT_DRIVER_LAYER_VARIANT_H
#define CLOPT_DRIVER_LAYER_VARIANT_H

#include "driver/layer/edition.h"

typedef struct Choice {
    Outcome outcome;
    Edition *edition;
    NdRange range;    // the edition's
    Stopwatch *trial; // if the launch is part of the variant's trial
} Choice;

// It is empty until a launch needs it. NULL if memory is short.
Variant *variant_create(const Kernel *kernel, cl_device_id device);
// Does nothing for NULL.
void variant_free(Variant *variant);

// May wait for clopt, for a build and for a check.
Choice variant_choose(const Call *call);
// After OUTCOME_REWRITTEN. If this fails, nothing was enqueued.
cl_int variant_enqueue(const Call *call, const Choice *choice, cl_event *event);
// Tells it that the driver has accepted the call for the original.
void variant_note_original(const Call *call);

#endif
