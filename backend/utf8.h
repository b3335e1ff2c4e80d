// Users' text may be in any encoding; JSON and HTML need UTF-8.
#ifndef CLOPT_BACKEND_UTF8_H
#define CLOPT_BACKEND_UTF8_H

#include "frontend/support/text.h"

// Bytes that are not UTF-8 are left out.
const char *utf8_copy(Context *cx, const char *bytes, size_t length);
// NULL stays NULL.
const char *utf8_string(Context *cx, const char *string);

#endif
