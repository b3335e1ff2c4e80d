// The text being printed. It keeps tokens from running together, starts lines, and at the end
// wraps new code that came out too long.
#ifndef CLOPT_BACKEND_PRINT_OUTPUT_H
#define CLOPT_BACKEND_PRINT_OUTPUT_H

#include "backend/print/layout.h"

typedef struct Output {
    Context *cx;
    Layout layout;
    Text text;
    bool line_is_closed;     // by a // comment or a directive: code must go on the next line
    const char *indent;      // of the statement being printed
    VECTOR(size_t) new_code; // offsets in the lines that may be wrapped
    bool *copied;            // for each byte of the main file, whether it has been put out
} Output;

// For text that starts between two tokens.
void output_put(Output *output, const char *bytes, size_t length);
// A blank in new code, whose line is wrapped if it comes out too long.
void output_soft_break(Output *output);
// Goes to `indent` on an empty line, which may be the current one.
void output_start_line(Output *output, const char *indent);
void output_blank_line(Output *output);
// For whole lines that end in "\n", which get the file's own line ends.
void output_lines(Output *output, const char *lines);
bool output_line_is_empty(const Output *output);
// Keeps track of the main file's text, so that what a rewrite has dropped can be found.
void output_set_copied(Output *output, Extent extent, bool is_copied);
bool output_has_copied(const Output *output, Location location);
void output_truncate(Output *output, size_t length);
Text output_finish(Output *output);

#endif
