// The output of --bundle: a file that builds without -I.
#ifndef CLOPT_BACKEND_BUNDLE_H
#define CLOPT_BACKEND_BUNDLE_H

#include "frontend/preprocess/token.h"

// `output` is the rewritten text of cx->tokens->main. Returns it with each #include replaced by the
// header's own text, after the files of -include.
Text bundle_text(Context *cx, const char *output, size_t length);

#endif
