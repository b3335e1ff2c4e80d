// Parses printed text again, in a context of its own.
#ifndef CLOPT_BACKEND_PRINT_REREAD_H
#define CLOPT_BACKEND_PRINT_REREAD_H

#include "frontend/support/text.h"

typedef void (*RereadUse)(Context *cx, Context *reread, void *data);

// Parses `text` as if it were the main file of `cx`, and calls `use` with the result, which is not
// typed and lasts only for that call. Returns NULL, or the error that either of them raised in the
// second context.
const char *reread(Context *cx, const Text *text, RereadUse use, void *data);

// Returns NULL if `text` reads back as the tree in `cx`, else what is wrong with it.
const char *reread_check(Context *cx, const Text *text);

#endif
