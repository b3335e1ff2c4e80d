// The scalars and vectors that buffers hold, as the host sees them: bytes in its own order.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_ELEMENT_H
#define CLOPT_DRIVER_RUN_LAUNCH_ELEMENT_H

#include "driver/run/launch/json.h"

typedef enum LaneKind { LANE_NONE, LANE_SIGNED, LANE_UNSIGNED, LANE_FLOAT } LaneKind;

// Unlike a Type it points nowhere, so it outlives the context of the kernel that it came from.
typedef struct Element {
    LaneKind kind; // LANE_NONE while it is not known
    size_t lane_bytes;
    size_t width; // a struct is as many unsigned bytes as it is long
    bool is_struct;
} Element;

// Of kind LANE_NONE unless the name is like "float" or "uchar4".
Element element_find(const char *name);
Element element_of_struct(size_t bytes);
const char *element_name(Context *cx, Element element);
// A vector of three has four lanes in memory.
size_t element_lanes(Element element);
size_t element_bytes(Element element);

// A lane is handled as its bits, extended with zeros.
uint64_t lane_load(Element element, const void *lanes, size_t index);
void lane_store(Element element, void *lanes, size_t index, uint64_t bits);
// For floats, the nearest; integers must be in range.
uint64_t lane_from_double(Element element, double value);
double lane_to_double(Element element, uint64_t bits);
// The lowest and highest finite values.
uint64_t lane_lowest(Element element);
uint64_t lane_highest(Element element);
// A number that orders lanes by value, and in which neighbouring values differ by one.
uint64_t lane_rank(Element element, uint64_t bits);
// The same bits, both NaN, or floats that differ by at most tolerance * max(|expected|, least).
bool lane_agrees(Element element, uint64_t expected, uint64_t found, double tolerance,
                 double least);
// Fails, starting with `owner`, for a value that the lane cannot hold.
uint64_t lane_from_json(Context *cx, const char *owner, Element element, const Json *value);
// With digits enough to tell it from its neighbours.
const char *lane_spell(Context *cx, Element element, uint64_t bits);

#endif
