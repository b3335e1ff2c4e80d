// Breaks a long line of new code where a person would.
#ifndef CLOPT_BACKEND_PRINT_WRAP_H
#define CLOPT_BACKEND_PRINT_WRAP_H

#include "backend/print/layout.h"

// Appends a line, given without its line end. Only blanks between tokens become line ends.
void wrap_line(Context *cx, const Layout *layout, const Text *line, Text *out);

#endif
