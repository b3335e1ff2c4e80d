// Pins for the settings that a header declares, and that an edit of it could change under a
// rewrite.
#ifndef CLOPT_PASSES_FRAMEWORK_PINS_DECLARED_H
#define CLOPT_PASSES_FRAMEWORK_PINS_DECLARED_H

#include "passes/framework/pins/pin.h"

// For a VARIABLE or an ENUMERATOR at file scope. Its kind is PIN_IMPOSSIBLE unless that is a plain
// typedef of a number, a vector or a pointer to one, or a constant whose value passes can read.
Pin pin_of_declared(Context *cx, const Node *declared);

#endif
