// What a CPU's driver vectorizes by itself. A merge takes that away, so it must gain more.
#ifndef CLOPT_PASSES_PLAN_FAMILIES_CPU_DRIVER_H
#define CLOPT_PASSES_PLAN_FAMILIES_CPU_DRIVER_H

#include "passes/plan/profile.h"

enum { DRIVER_LANES = 8 };

// Whether the loop in which it runs a group's work-items becomes vector code.
bool driver_vectorizes_group(const Profile *profile);

// Whether that code moves the cells of a stream as vectors, or only once.
bool driver_joins_accesses(const Stream *stream);

// How many times as fast it makes one of the kernel's own loops; 1 if it leaves that scalar.
double driver_gain_in_loop(const Profile *profile, const LoopProfile *loop);
// Whether it so vectorizes a loop that holds most of the work.
bool driver_vectorizes_loop(const Profile *profile);

#endif
