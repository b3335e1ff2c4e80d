// The output of -E.
#ifndef CLOPT_BACKEND_PREPROCESSED_H
#define CLOPT_BACKEND_PREPROCESSED_H

#include "frontend/preprocess/token.h"

// The tokens and pragmas of cx->tokens as source text. It needs preprocess() alone, not a parse.
Text preprocessed_text(Context *cx);

#endif
