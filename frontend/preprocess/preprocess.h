// From a source and cx->options to cx->tokens.
//
// The constants that OpenCL C predefines as macros (FLT_MAX, CLK_LOCAL_MEM_FENCE) count as defined
// and have their values in #if, but elsewhere stay identifiers, which the type checker knows. So
// they are never written out. A --keep macro that stands for a number stays an identifier too.
#ifndef CLOPT_FRONTEND_PREPROCESS_PREPROCESS_H
#define CLOPT_FRONTEND_PREPROCESS_PREPROCESS_H

#include "frontend/preprocess/token.h"

void preprocess(Context *cx, Source *source);

typedef VECTOR(Token) Tokens;

// The tokens of a piece of clopt's own text, unexpanded and with no location; the last is
// TOKEN_END. `$` is a letter, as in clang, so `$1` is an identifier.
Tokens scan_string(Context *cx, const char *text);

#endif
