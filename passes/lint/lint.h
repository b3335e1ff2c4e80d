// Advice on a kernel's speed and safety, with no rewrite.
#ifndef CLOPT_PASSES_LINT_LINT_H
#define CLOPT_PASSES_LINT_LINT_H

#include "passes/framework/remark.h"
#include "passes/framework/settings.h"

// The stable name of every kind of advice.
Strings lint_names(Context *cx);

// Looks at the functions of the translated unit's main file. The remarks are in source order.
Remarks lint_unit(Context *cx, const Settings *settings, const Strings *disabled);

#endif
