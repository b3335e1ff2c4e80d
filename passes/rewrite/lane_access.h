// Writes vloadn and vstoren lane by lane, for a driver that lacks them:
//
//     vload2(0, p)    ->    (float2)(p[0], p[1])
//
// OpenCL C 2.0 declares them for generic pointers only. PoCL 3.1 takes -cl-std=CL2.0 but has no
// generic address space, so a call with a global or local pointer does not build there.
#ifndef CLOPT_PASSES_REWRITE_LANE_ACCESS_H
#define CLOPT_PASSES_REWRITE_LANE_ACCESS_H

#include "passes/framework/pass.h"

// Under that standard, replaces the calls that passes have written. Passes read such calls, so this
// comes after them all.
void lane_access_expand(PassRun *run);

#endif
