// The C header through which a host applies launch rules.
#ifndef CLOPT_BACKEND_HOST_HEADER_H
#define CLOPT_BACKEND_HOST_HEADER_H

#include "passes/framework/launch_rule.h"
#include "passes/framework/target.h"

// The text of a C header with a function NAME_launch() for each kernel NAME of cx->unit.
Text launch_header(Context *cx, const LaunchRules *rules, const Target *target);

#endif
