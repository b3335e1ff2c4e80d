// How the author lays code out, so that new code can follow suit.
#ifndef CLOPT_BACKEND_PRINT_LAYOUT_H
#define CLOPT_BACKEND_PRINT_LAYOUT_H

#include "frontend/tree/node.h"

typedef struct Layout {
    const char *line_end;
    const char *indent_unit;
    bool brace_on_own_line; // after if, for and the like
    bool else_on_own_line;  // after a closing brace
    bool keyword_is_tight;  // if(x) rather than if (x)
    bool star_joins_type;   // float* p rather than float *p
} Layout;

// By majority over the main file's parsed nodes.
Layout layout_detect(Context *cx);

// The blanks that start the line of a location, as they are written.
const char *layout_indent_at(Context *cx, Location location);
// Appends the blanks that start `line`. Not every compiler takes a no-break space, so all are
// plain.
void layout_put_indent(Context *cx, const char *line, Text *out);
// The length of the blank at `bytes`, a no-break space included; 0 if there is none.
size_t layout_blank_length(const char *bytes);

#endif
