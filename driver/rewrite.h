// The main job: one source through the front end, a pipeline and the printer.
#ifndef CLOPT_DRIVER_REWRITE_H
#define CLOPT_DRIVER_REWRITE_H

#include "frontend/support/raw_string.h"
#include "passes/plan/pipeline.h"

// Where the options let results change, they are still expected to agree this closely.
#define RELAXED_TOLERANCE 1e-3

// It may live in another context than the rewrite, so one request can serve many files.
typedef struct RewriteRequest {
    BuildOptions options;
    Settings settings;
    Steps steps;
    const struct Probe *probe; // the device that says what its macros are, or NULL
    bool pretty, bundle;
    bool keep_stages; // for showing what each pass did
} RewriteRequest;

typedef struct Stage {
    const char *step;
    Text text; // the file after that step
} Stage;

typedef struct Rewrite {
    const Source *source;
    const Target *target;
    Text text;
    Remarks remarks; // in source order
    LaunchRules rules;
    Steps steps; // what ran: presets are replaced by the steps that they chose
    VECTOR(Stage) stages;
} Rewrite;

// The source is OpenCL C, or C++ with kernels in raw strings. `cx` must not have translated
// anything yet. Fails on bad input; warnings are left in `cx`.
Rewrite rewrite_source(Context *cx, const RewriteRequest *request, Source *source);

// The raw strings of a C++ file; none for OpenCL C.
RawStrings rewrite_strings_of(Context *cx, const RewriteRequest *request, Source *file);

// The options that a source is read with: those of the request, and what its device answers.
const BuildOptions *rewrite_options(Context *cx, const RewriteRequest *request,
                                    const Source *source);

#endif
