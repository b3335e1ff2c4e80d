// The text being printed. It keeps tokens from running together, starts lines, and at the end
// wraps new code that came out too long.
#ifndef CLOPT_BACKEND_PRINT_OUTPUT_H
#define CLOPT_BACKEND_PRINT_OUTPUT_H

#include "backend/print/layout.h"

// A blank that may become a line break. Those at a lower depth bind less, and break first.
typedef struct SoftBreak {
    size_t offset;
    int depth;
} SoftBreak;

enum { DEPTH_OF_ASSIGNMENT = -1 }; // for the blank after `=`

typedef struct Output {
    Context *cx;
    Layout layout;
    Text text;
    bool line_is_closed; // by a // comment or a directive: code must go on the next line
    const char *indent;  // of the statement being printed
    VECTOR(SoftBreak) breaks;
    bool *copied; // for each byte of the main file, whether it has been put out
} Output;

// For text that starts between two tokens.
void output_put(Output *output, const char *bytes, size_t length);
void output_soft_break(Output *output, int depth);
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
