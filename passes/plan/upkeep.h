// What is done around every pass, though it lies above the framework that calls it.
#ifndef CLOPT_PASSES_PLAN_UPKEEP_H
#define CLOPT_PASSES_PLAN_UPKEEP_H

#include "passes/framework/runner.h"

extern const Upkeep upkeep_of_passes;

#endif
