// What --pretty puts before each token, as the tree suggests.
#ifndef CLOPT_BACKEND_PRINT_SPACING_H
#define CLOPT_BACKEND_PRINT_SPACING_H

#include "backend/print/layout.h"

// The first two give way to a line break of the author's.
typedef enum Lead { LEAD_BLANK, LEAD_NOTHING, LEAD_JOIN, LEAD_LINE, LEAD_AS_WRITTEN } Lead;

typedef struct Spacing {
    Lead lead;
    int depth; // of its indent, should it start a line
} Spacing;

// One for each token of the unit in `cx`.
Spacing *spacing_plan(Context *cx, const Layout *layout);

#endif
