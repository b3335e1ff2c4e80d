// Text to typed tree: preprocess, parse, check.
#ifndef CLOPT_FRONTEND_FRONTEND_H
#define CLOPT_FRONTEND_FRONTEND_H

#include "frontend/options.h"
#include "frontend/support/source.h"

// Sets cx->options, cx->tokens and cx->unit. A context translates one source.
void frontend_translate(Context *cx, const BuildOptions *options, Source *source);
// The same without types or symbols.
void frontend_parse(Context *cx, const BuildOptions *options, Source *source);

#endif
