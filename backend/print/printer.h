// From the tree back to text. What no pass changed comes out byte for byte.
#ifndef CLOPT_BACKEND_PRINT_PRINTER_H
#define CLOPT_BACKEND_PRINT_PRINTER_H

#include "frontend/support/map.h"
#include "passes/framework/pins/pins.h"

typedef struct PrintOptions {
    PinBlocks pins;
    Map notes;           // from a FUNCTION to the text of a comment above it
    Map outdated_notes;  // from a FUNCTION to the Extent of a comment above it that is to go
    bool edit_arguments; // of macros, where that saves writing an invocation out
} PrintOptions;

Text print_unit(Context *cx, const PrintOptions *options);

#endif
