// Reads image and sampler arguments, whose words are OpenCL's with or without their prefixes.
#include "driver/run/launch/argument.h"

#include <string.h>
#include <strings.h>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

enum { MAX_IMAGE_SIDE = 1 << 20, MAX_IMAGE_WIDTH = 1 << 30 };

// Of two that have the same sides, the first is the default.
static const ImageType image_types[] = {
    {"image1d_t", CL_MEM_OBJECT_IMAGE1D, {"width"}},
    {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER, {"width"}},
    {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, {"width", "array_size"}},
    {"image2d_t", CL_MEM_OBJECT_IMAGE2D, {"width", "height"}},
    {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, {"width", "height", "array_size"}},
    {"image3d_t", CL_MEM_OBJECT_IMAGE3D, {"width", "height", "depth"}},
};

typedef struct Choice {
    const char *name;
    unsigned constant;
    const char *lane; // of a channel format
    size_t channels;  // of a channel order
} Choice;

// The first of each list is the default.
static const Choice orders[] = {
    {"RGBA", CL_RGBA, NULL, 4},
    {"BGRA", CL_BGRA, NULL, 4},
    {"ARGB", CL_ARGB, NULL, 4},
    {"RG", CL_RG, NULL, 2},
    {"RA", CL_RA, NULL, 2},
    {"R", CL_R, NULL, 1},
    {"A", CL_A, NULL, 1},
    {"INTENSITY", CL_INTENSITY, NULL, 1},
    {"LUMINANCE", CL_LUMINANCE, NULL, 1},
    {0},
};

static const Choice formats[] = {
    {"FLOAT", CL_FLOAT, "float", 0},
    {"HALF_FLOAT", CL_HALF_FLOAT, "half", 0},
    {"UNORM_INT8", CL_UNORM_INT8, "uchar", 0},
    {"UNORM_INT16", CL_UNORM_INT16, "ushort", 0},
    {"SNORM_INT8", CL_SNORM_INT8, "char", 0},
    {"SNORM_INT16", CL_SNORM_INT16, "short", 0},
    {"UNSIGNED_INT8", CL_UNSIGNED_INT8, "uchar", 0},
    {"UNSIGNED_INT16", CL_UNSIGNED_INT16, "ushort", 0},
    {"UNSIGNED_INT32", CL_UNSIGNED_INT32, "uint", 0},
    {"SIGNED_INT8", CL_SIGNED_INT8, "char", 0},
    {"SIGNED_INT16", CL_SIGNED_INT16, "short", 0},
    {"SIGNED_INT32", CL_SIGNED_INT32, "int", 0},
    {0},
};

static const Choice addressings[] = {
    {"CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE, NULL, 0},
    {"CLAMP", CL_ADDRESS_CLAMP, NULL, 0},
    {"REPEAT", CL_ADDRESS_REPEAT, NULL, 0},
    {"MIRRORED_REPEAT", CL_ADDRESS_MIRRORED_REPEAT, NULL, 0},
    {"NONE", CL_ADDRESS_NONE, NULL, 0},
    {0},
};

static const Choice filters[] = {
    {"NEAREST", CL_FILTER_NEAREST, NULL, 0},
    {"LINEAR", CL_FILTER_LINEAR, NULL, 0},
    {0},
};

const char *argument_constant_name(unsigned constant) {
    const Choice *const lists[] = {orders, formats, addressings, filters};
    for (size_t i = 0; i < LENGTH_OF(lists); i++)
        for (const Choice *choice = lists[i]; choice->name; choice++)
            if (choice->constant == constant)
                return choice->name;
    return NULL;
}

static const Choice *choose(Context *cx, const Argument *argument, const char *key,
                            const char *prefix, const Choice *choices) {
    const Json *json = json_member(argument->json, key);
    if (!json)
        return choices;
    const char *owner = argument_owner(cx, argument);
    const char *word = json_expect_string(cx, owner, json);
    word += string_starts_with(word, prefix) ? strlen(prefix) : 0;
    Strings names = {0};
    for (const Choice *choice = choices; choice->name; choice++) {
        if (strcasecmp(word, choice->name) == 0)
            return choice;
        VECTOR_PUSH(cx, &names, choice->name);
    }
    context_fail(cx, json->location, "%s'%s' must be one of %s", owner, key,
                 string_join(cx, &names, ", "));
}

// "type" says nothing new of these arguments, but must not say otherwise.
static void check_type(Context *cx, const Argument *argument, const char *expected) {
    const char *owner = argument_owner(cx, argument);
    const Json *type = json_member(argument->json, "type");
    if (type && strcmp(json_expect_string(cx, owner, type), expected) != 0)
        context_fail(cx, type->location, "%sits keys describe a %s, not a %s", owner, expected,
                     type->text);
}

const ImageType *image_type_find(const char *name) {
    for (size_t i = 0; name && i < LENGTH_OF(image_types); i++)
        if (strcmp(name, image_types[i].name) == 0)
            return &image_types[i];
    return NULL;
}

static bool has_sides_of(const Json *json, const ImageType *type) {
    static const char *const sides[] = {"width", "height", "depth", "array_size"};
    for (size_t i = 0; i < LENGTH_OF(sides); i++) {
        bool is_wanted = false;
        for (int d = 0; d < 3 && type->sides[d]; d++)
            is_wanted |= strcmp(sides[i], type->sides[d]) == 0;
        if (is_wanted != (json_member(json, sides[i]) != NULL))
            return false;
    }
    return true;
}

bool argument_set_image_type(Argument *argument, const char *name) {
    const ImageType *type = image_type_find(name);
    if (!type || !has_sides_of(argument->json, type))
        return false;
    argument->image.type = type;
    return true;
}

static void parse_image_type(Context *cx, Argument *argument) {
    const char *owner = argument_owner(cx, argument);
    const Json *type = json_member(argument->json, "type");
    if (type && argument_set_image_type(argument, json_expect_string(cx, owner, type)))
        return;
    for (size_t i = 0; i < LENGTH_OF(image_types); i++) {
        if (argument_set_image_type(argument, image_types[i].name)) {
            check_type(cx, argument, image_types[i].name);
            return;
        }
    }
    context_fail(cx, argument->json->location,
                 "%san image has a 'width' and, by its type, a 'height' and then either a 'depth' "
                 "or an 'array_size'",
                 owner);
}

void argument_parse_image(Context *cx, Argument *argument) {
    const char *owner = argument_owner(cx, argument);
    ImageShape *image = &argument->image;
    parse_image_type(cx, argument);
    const char *const *sides = image->type->sides;
    const int64_t most = sides[1] ? MAX_IMAGE_SIDE : MAX_IMAGE_WIDTH;
    image->size[1] = image->size[2] = 1;
    for (int d = 0; d < 3 && sides[d]; d++)
        image->size[d] = (size_t)json_expect_integer(
            cx, owner, sides[d], json_member(argument->json, sides[d]), 1, most);
    argument->count = image->size[0] * image->size[1] * image->size[2];

    const Choice *order = choose(cx, argument, "order", "CL_", orders);
    const Choice *format = choose(cx, argument, "format", "CL_", formats);
    image->order = order->constant;
    image->format = format->constant;
    Element pixel = element_find(format->lane);
    pixel.width = order->channels;
    argument_set_element(cx, argument, pixel);
}

void argument_parse_sampler(Context *cx, Argument *argument) {
    check_type(cx, argument, "sampler_t");
    argument->sampler = (SamplerMode){
        .is_normalized = json_flag(cx, argument_owner(cx, argument), argument->json, "normalized"),
        .addressing = choose(cx, argument, "addressing", "CL_ADDRESS_", addressings)->constant,
        .filter = choose(cx, argument, "filter", "CL_FILTER_", filters)->constant,
    };
}
