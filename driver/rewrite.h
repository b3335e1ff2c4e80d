// The main job: one source through the front end, a pipeline and the printer.
#ifndef CLOPT_DRIVER_REWRITE_H
#define CLOPT_DRIVER_REWRITE_H

#include "passes/plan/pipeline.h"

// It may live in another context than the rewrite, so one request can serve many files.
typedef struct RewriteRequest {
    BuildOptions options;
    Settings settings;
    Steps steps;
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

// `cx` must not have translated anything yet. Fails on bad input; warnings are left in `cx`.
Rewrite rewrite_source(Context *cx, const RewriteRequest *request, Source *source);

#endif
