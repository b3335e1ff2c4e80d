// Writes a plan. It holds sources and nothing else of the capture.
#ifndef CLOPT_DRIVER_PLAN_WRITER_H
#define CLOPT_DRIVER_PLAN_WRITER_H

#include "driver/plan/captured.h"

// Stages the plan's files, and adds its rewrites to the job's report. Returns the names of the
// sources that it rewrites, without their extension.
Strings plan_write(Job *job, const Captured *captured, const char *folder);

#endif
