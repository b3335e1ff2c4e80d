// What `run` proposes to launch in a kernel's place.
#ifndef CLOPT_DRIVER_SESSION_PROPOSAL_H
#define CLOPT_DRIVER_SESSION_PROPOSAL_H

#include "driver/session/session.h"

// Strings that do not apply are empty.
typedef struct Proposal {
    Offer offer;
    const char *note; // the passes that made it, or why there is no variant
    const char *rule; // as JSON
    const char *text;
} Proposal;

// For a REQUEST_VARIANT: from the plan if there is one, else from the cache or a new rewrite.
Proposal proposal_for(Session *session, SeenKernel *kernel, const Message *request);
// Has the cache remember how each variant's trial ended.
void proposals_conclude(const Session *session);

// The names of the passes that changed a kernel, for a note.
const char *proposal_passes(Context *cx, const Rewrite *rewrite, const char *kernel);

#endif
