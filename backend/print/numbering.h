// Keeps the value of __LINE__ in the code below a change, with #line.
#ifndef CLOPT_BACKEND_PRINT_NUMBERING_H
#define CLOPT_BACKEND_PRINT_NUMBERING_H

#include "frontend/preprocess/preprocess.h"
#include "passes/framework/pins/pins.h"

// A place in the main file where `#line` is to be put in.
typedef struct LineMark {
    Location location;
    int64_t line;
} LineMark;

typedef VECTOR(LineMark) LineMarks;

// Whether any text mentions __LINE__, be it a macro or a branch that only other options reach.
bool numbering_matters(Context *cx);

// In order: one below the pins, and one below each function that has changed.
LineMarks numbering_plan(Context *cx, const PinBlocks *pins);

// The number of a directive (after its `#`) that reads `line 7` or `7`; -1 for any other.
int64_t numbering_read(const Token *words, size_t count);

#endif
