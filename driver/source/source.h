// The steps of rewrite_source(), from the outside in.
#ifndef CLOPT_DRIVER_SOURCE_SOURCE_H
#define CLOPT_DRIVER_SOURCE_SOURCE_H

#include "driver/rewrite.h"
#include "frontend/support/raw_string.h"

// For a C++ file: rewrites each of its raw strings that holds a kernel, as a program of its own.
Rewrite source_rewrite_strings(Context *cx, const RewriteRequest *request, Source *file,
                               const RawStrings *strings);
// For OpenCL C.
Rewrite source_rewrite_code(Context *cx, const RewriteRequest *request, Source *source);
// Runs the pipeline on what `cx` has translated, and prints it.
Rewrite rewrite_unit(Context *cx, const RewriteRequest *request);

#endif
