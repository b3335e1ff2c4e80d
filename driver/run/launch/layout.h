// Where the values lie in a buffer's bytes, and so which bytes are padding.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_LAYOUT_H
#define CLOPT_DRIVER_RUN_LAUNCH_LAYOUT_H

#include "driver/run/launch/element.h"
#include "frontend/tree/type.h"

typedef struct Field {
    size_t offset;
    Element lane; // of width 1
} Field;

// It repeats to the end of the buffer, where it may be cut short.
typedef struct Layout {
    size_t bytes;
    VECTOR(Field) fields; // by rising offset
} Layout;

// Of a buffer that the launch file fills with `element`, and whose parameter points to `declared`.
// The parameter says what is padding: `float3` in the file for a `float *` leaves no gaps.
Layout layout_of_type(Context *cx, const Type *declared, Element element);
// Where there is no declaration to go by.
Layout layout_of_element(Context *cx, Element element);
// The element's lanes, with no padding.
Layout layout_of_lanes(Context *cx, Element element);

#endif
