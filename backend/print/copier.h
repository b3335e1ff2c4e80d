// Copies stretches of the main file to the output, re-indented where the code has moved.
//
// A rewrite may drop or repeat the text that holds a part of an #if. The function's macros are
// pinned, so such a conditional can be left out whole, and the function is then printed again. So
// is one that has come to straddle a block.
#ifndef CLOPT_BACKEND_PRINT_COPIER_H
#define CLOPT_BACKEND_PRINT_COPIER_H

#include "backend/print/numbering.h"
#include "backend/print/output.h"
#include "frontend/support/map.h"

// Lines that start with `from` are to start with `to`.
typedef struct Shift {
    const char *from, *to;
} Shift;

// A directive of a conditional, with the text that it skips, as it lies in the output.
typedef struct CopiedDirective {
    uint32_t index;
    size_t begin, end;
} CopiedDirective;

typedef struct Copier {
    Output *output;
    TopBlock pins;                  // put in when the copying passes its place
    LineMarks marks;                // likewise
    Map dropped;                    // the conditionals to leave out, each by its opening directive
    bool drops_all;                 // for a new function, whose original keeps the other branches
    bool drops_definitions;         // for a new kernel, lest they hide an edit of the original's
    VECTOR(CopiedDirective) copied; // since the last check
} Copier;

void copier_copy(Copier *copier, Extent extent, Shift shift);
const char *shift_apply(Context *cx, Shift shift, const char *indent);

// Where the last directive within an extent ends; `extent.begin` if it holds none.
Location copier_past_directives(const Copier *copier, Extent extent);

// Forgets what was copied and what is to be dropped.
void copier_reset(Copier *copier, bool drops_all);
// Judges what was copied for a function whose text is `extent`. Returns false if it found more
// conditionals to drop: then the function must be printed again.
bool copier_check_function(Copier *copier, Extent extent);

#endif
