// A twin is a copy of a macro's definition under another name. A pin expands both on the same
// sample arguments and compares the two texts, so it holds whatever the compiler's own macros are.
#ifndef CLOPT_FRONTEND_PREPROCESS_TWIN_H
#define CLOPT_FRONTEND_PREPROCESS_TWIN_H

#include "frontend/preprocess/history.h"

Name *twin_name(Context *cx, const Name *name);

// The twin's #define, split at its blanks.
Strings twin_definition(Context *cx, const Macro *macro);

// Arguments, such as "(1_, 2_)", on which a macro and its twin give the same text before the given
// token; "" if it takes none. NULL if there are no such, as for a macro that calls itself.
const char *twin_samples(Context *cx, const Macro *macro, uint32_t token);

#endif
