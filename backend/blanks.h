// Code that was pasted from a web page has no-break spaces, which not every driver takes.
#ifndef CLOPT_BACKEND_BLANKS_H
#define CLOPT_BACKEND_BLANKS_H

#include "frontend/support/text.h"

// The text with a space for each wide blank outside comments and literals. It stands for the main
// file of `cx`.
Text blanks_make_plain(Context *cx, const Text *text);

#endif
