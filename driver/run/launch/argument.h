// The arguments of a launch file.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_ARGUMENT_H
#define CLOPT_DRIVER_RUN_LAUNCH_ARGUMENT_H

#include "driver/run/launch/element.h"
#include "driver/run/launch/launch.h"
#include "driver/run/launch/layout.h"

typedef enum ArgumentKind {
    ARGUMENT_SCALAR, // also a vector or a struct, passed by value
    ARGUMENT_BUFFER,
    ARGUMENT_ALIAS,
    ARGUMENT_NULL, // a null pointer in place of a buffer
    ARGUMENT_LOCAL,
    ARGUMENT_IMAGE,
    ARGUMENT_SAMPLER,
} ArgumentKind;

typedef enum FillKind {
    FILL_RANDOM,
    FILL_ZERO,
    FILL_INDEX,
    FILL_EDGE,
    FILL_LIST,
    FILL_FILE,
} FillKind;

typedef struct Fill {
    FillKind kind;
    uint64_t least, most;  // lanes, for random values
    VECTOR(uint64_t) list; // lanes
    const char *path;      // from the current folder
    size_t file_offset;    // past any header
} Fill;

// These hold OpenCL's own constants.
typedef struct ImageType {
    const char *name; // "image2d_t"
    unsigned constant;
    const char *sides[3]; // the keys that give its sizes; NULL past the last
} ImageType;

typedef struct ImageShape {
    const ImageType *type;
    size_t size[3]; // by the type's sides, and 1 past the last
    unsigned order, format;
} ImageShape;

typedef struct SamplerMode {
    bool is_normalized;
    unsigned addressing, filter;
} SamplerMode;

struct Argument {
    const char *name;
    ArgumentKind kind;
    const Json *json;  // as written
    Element element;   // the rest means nothing until this is known, for kinds that have a type
    size_t count;      // elements of a buffer or image, values of a scalar, or local bytes
    Fill fill;         // of a buffer or image
    const char *bytes; // of a scalar: `count` elements
    Layout layout;     // of a buffer or image, once the launch is bound
    bool is_sequence;  // a scalar with one value for each launch
    bool varies;       // a scalar for which the host passes other values too
    bool is_constant;  // the kernel takes it in __constant memory
    const char *alias; // the buffer argument whose memory it shares
    ImageShape image;
    SamplerMode sampler;
};

// `launch_path` is what paths are relative to.
Argument *argument_parse(Context *cx, const Json *json, const char *launch_path);
// Gives a buffer or scalar its type, and reads the values that waited for one.
void argument_set_element(Context *cx, Argument *argument, Element element);
// "argument 'src': ", to start a message with.
const char *argument_owner(Context *cx, const Argument *argument);
const char *argument_kind_name(ArgumentKind kind);
// Of a buffer or image.
size_t argument_bytes(const Argument *argument);

// NULL if launch files cannot describe a type of that name.
const ImageType *image_type_find(const char *name);
// Gives an image the kernel's type, which its keys may leave open. Returns false if they rule it
// out.
bool argument_set_image_type(Argument *argument, const char *name);

// The word for one of OpenCL's channel orders, channel formats or sampler modes; NULL if none.
const char *argument_constant_name(unsigned constant);

// For argument_parse().
void argument_parse_image(Context *cx, Argument *argument);
void argument_parse_sampler(Context *cx, Argument *argument);

// Reads what a data file says of itself: a .npy file its type and count, a raw one its length.
// Returns the number of bytes of data, and leaves `*element` alone for a raw file.
size_t argument_inspect_file(Context *cx, Argument *argument, Element *element);
// The contents of a buffer or image are a block of this many bytes, repeated as far as needed.
size_t argument_block_bytes(const Argument *argument);
// Writes that block. The same seed gives the same random values.
void argument_fill(Context *cx, const Argument *argument, uint64_t seed, void *lanes);

#endif
