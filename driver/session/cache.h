// Keeps rewrites from one run to the next, in the user's cache folder. The driver keeps its builds
// of them by itself. A cache that cannot be read or written is only slow.
#ifndef CLOPT_DRIVER_SESSION_CACHE_H
#define CLOPT_DRIVER_SESSION_CACHE_H

#include "driver/session/proposal.h"

// Finds only what the same build of clopt has stored.
bool cache_find(Context *cx, const char *key, Proposal *proposal);
void cache_store(Context *cx, const char *key, const Proposal *proposal);

#endif
