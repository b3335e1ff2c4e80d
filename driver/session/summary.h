// What `capture` and `run` print when the program has ended.
#ifndef CLOPT_DRIVER_SESSION_SUMMARY_H
#define CLOPT_DRIVER_SESSION_SUMMARY_H

#include "driver/session/session.h"

// Where the time went, and lint's advice for the kernels that took most of it.
Text summary_of_capture(Session *session, const char *folder);
// What ran for each kernel.
Text summary_of_run(const Session *session);
// What --check found. Unless `is_complete`, only the differences.
Text summary_of_checks(const Session *session, bool is_complete);

#endif
