// Finds the blocks of pins that earlier runs have left in a text.
#ifndef CLOPT_PASSES_FRAMEWORK_PINS_MARKERS_H
#define CLOPT_PASSES_FRAMEWORK_PINS_MARKERS_H

#include "frontend/preprocess/token.h"

#define BEGIN_MARKER "// clopt pins: the code below is right for these macros only."
#define END_MARKER "// clopt pins end"

typedef struct MarkedBlock {
    Location begin, end;
    const char *lines; // between the two markers, each ended by "\n"
} MarkedBlock;

typedef VECTOR(MarkedBlock) MarkedBlocks;

// The block that opens the text. If there is none it is empty, and lies where one would go.
MarkedBlock markers_find_top(Context *cx, const Source *source);
// In order.
MarkedBlocks markers_find_all(Context *cx, const Source *source);

#endif
