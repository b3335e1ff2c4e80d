// One pin: the lines that make a build fail unless a macro is as it is today.
#ifndef CLOPT_PASSES_FRAMEWORK_PINS_PIN_H
#define CLOPT_PASSES_FRAMEWORK_PINS_PIN_H

#include "frontend/preprocess/history.h"
#include "passes/framework/pins/pins.h"

typedef enum PinKind {
    PIN_UNDEFINED,
    PIN_DEFINED,
    PIN_TOKEN,  // one identifier or integer, or nothing at all
    PIN_NUMBER, // a float, a signed number, or arithmetic in parentheses
    PIN_IMPOSSIBLE,
} PinKind;

typedef struct Pin {
    PinKind kind;
    Name *name;
    const Macro *macro; // NULL if it is undefined
    bool has_default;   // the block defines it when the host does not
} Pin;

typedef VECTOR(Pin) PinList;

// Where the block stands in the main file, or would stand.
typedef struct BlockPlace {
    Extent extent;
    const char *pins; // the lines of an earlier run between the two markers; "" if there are none
} BlockPlace;

Pin pin_of(Context *cx, Name *name, bool reads_value);
// `source` is the main file, or its rewrite.
BlockPlace block_locate(Context *cx, const Source *source);
bool block_has(Context *cx, const BlockPlace *place, const Pin *pin);
// `unique` tells this file's declarations from those of another in the same program.
PinBlock block_write(Context *cx, const BlockPlace *place, const PinList *pins, const char *unique);

#endif
