// Writes a plan. It holds sources and nothing else of the capture.
#ifndef CLOPT_DRIVER_PLAN_WRITER_H
#define CLOPT_DRIVER_PLAN_WRITER_H

#include "driver/plan/captured.h"

// Fails unless a plan may be written to the folder. Returns the files of the one that is there.
Strings plan_claim(Context *cx, const char *folder);

// Writes the plan's files, and adds its rewrites to the job's report. Returns the names of the
// sources that it rewrites, without their extension.
Strings plan_write(Job *job, const Captured *captured, const char *folder);

#endif
