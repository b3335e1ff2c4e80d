// Text to typed tree: preprocess, parse, check.
#ifndef CLOPT_FRONTEND_FRONTEND_H
#define CLOPT_FRONTEND_FRONTEND_H

#include "frontend/options.h"
#include "frontend/support/source.h"

// Sets cx->options, cx->tokens and cx->unit. A context translates one source.
void frontend_translate(Context *cx, const BuildOptions *options, Source *source);
// The same, but types and symbols are there only if the shape of the tree depends on them.
void frontend_parse(Context *cx, const BuildOptions *options, Source *source);

#endif
