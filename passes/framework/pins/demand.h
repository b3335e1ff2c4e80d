// What one use of a name asks of the output: nothing, a pin, or that the code which depends on it
// be left alone.
#ifndef CLOPT_PASSES_FRAMEWORK_PINS_DEMAND_H
#define CLOPT_PASSES_FRAMEWORK_PINS_DEMAND_H

#include "passes/framework/pins/macro_index.h"

// Whom an obstacle stops. Each kind also stops those before it.
typedef enum Firmness {
    STOPS_PRESET,
    STOPS_NAMED_PASS,
    STOPS_WITH_ANY_FLAG,
    FIRMNESS_COUNT
} Firmness;

struct Demand {
    bool needs_pin;
    Pin pin;
    PinObstacle obstacle;
    Firmness firmness;
};

const Demand *demand_of_use(MacroIndex *macros, const MacroUse *use);
// For a --keep macro that has stayed a name in the code.
const Demand *demand_of_kept(MacroIndex *macros, Name *name);

#endif
