// Which lines differ between two texts.
#ifndef CLOPT_BACKEND_DIFF_LINES_H
#define CLOPT_BACKEND_DIFF_LINES_H

#include "frontend/support/text.h"

typedef struct Line {
    const char *bytes;
    size_t length; // with its "\n", which only the last line may lack
} Line;

typedef VECTOR(Line) Lines;

// Indices of lines, from 0; `end` is not included.
typedef struct LineRange {
    size_t begin, end;
} LineRange;

typedef struct LineChange {
    LineRange before, after;
} LineChange;

typedef struct LineDiff {
    Lines before, after;        // they point into the texts
    VECTOR(LineChange) changes; // in order, with at least one common line between two
} LineDiff;

LineDiff lines_compare(Context *cx, const Text *before, const Text *after);

// The length without "\n" or "\r\n".
size_t line_visible_length(const Line *line);

#endif
