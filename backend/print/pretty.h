// --pretty: lays all code out anew.
#ifndef CLOPT_BACKEND_PRINT_PRETTY_H
#define CLOPT_BACKEND_PRINT_PRETTY_H

#include "frontend/support/text.h"

// `text` is a printing of the unit in `cx`. Only the blanks between tokens change, so comments,
// directives, skipped branches and macro invocations stay as they are.
Text pretty_print(Context *cx, const Text *text);

#endif
