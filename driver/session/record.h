// What happened in a session: the facts behind the summary, --json and a capture's index.
#ifndef CLOPT_DRIVER_SESSION_RECORD_H
#define CLOPT_DRIVER_SESSION_RECORD_H

#include "driver/session/session.h"

typedef VECTOR(SeenKernel *) SeenKernels;

typedef struct Totals {
    uint64_t launches, rewritten;
    double wall, kernels, transfers, overhead; // seconds
} Totals;

typedef enum CheckVerdict { CHECK_SAME, CHECK_DIFFERENT, CHECK_INCONCLUSIVE } CheckVerdict;

typedef struct CheckResult {
    CheckVerdict verdict;
    const char *reason; // unless they are the same
} CheckResult;

Totals record_totals(const Session *session);
// Those that were launched, the costliest first.
SeenKernels record_ranking(Context *cx, const Session *session);

// Why the original ran.
const char *record_reason(const SeenKernel *kernel, Outcome outcome);
// Why no launch of the kernel could be copied.
const char *record_hindrance(const SeenKernel *kernel);
// The scalars and __local arguments that change between its launches.
Strings record_variation(Context *cx, const SeenKernel *kernel);
// Whether --check had anything to check, and what it found.
bool record_is_checked(const Session *session, const SeenKernel *kernel);
CheckResult record_check(Context *cx, const SeenKernel *kernel);

json_t *record_make(Context *cx, const Session *session);

#endif
