// The sources that a program builds, and how clopt reads them.
#ifndef CLOPT_DRIVER_SESSION_SOURCES_H
#define CLOPT_DRIVER_SESSION_SOURCES_H

#include "driver/run/device/probe.h"
#include "driver/session/session.h"

// The number of the source of a REQUEST_SOURCE, which is added unless it has been seen.
uint32_t sources_add(Session *session, const Message *request);
// Likewise for a kernel. NULL if the ledger is full.
SeenKernel *sources_add_kernel(Session *session, SeenSource *source, const char *name);

// The user's request, for this source and its device. Fails for options that clopt does not know.
RewriteRequest source_request(Context *cx, const Session *session, const SeenSource *source);
// For an isolated process only, since it opens the driver.
const Probe *source_probe(Context *cx, const SeenSource *source);
// The text as a file of `cx`.
Source *source_file(Context *cx, const SeenSource *source);

#endif
