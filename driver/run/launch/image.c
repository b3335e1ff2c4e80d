// Reads image and sampler arguments, whose words are OpenCL's with or without their prefixes.
#include "driver/run/launch/argument.h"

#include <string.h>
#include <strings.h>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

enum { MAX_IMAGE_SIDE = 1 << 20 };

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

void argument_parse_image(Context *cx, Argument *argument) {
    static const char *const sides[] = {"width", "height", "depth"};
    const char *owner = argument_owner(cx, argument);
    ImageShape *image = &argument->image;
    image->is_3d = json_member(argument->json, "depth") != NULL;
    check_type(cx, argument, image->is_3d ? "image3d_t" : "image2d_t");
    image->size[2] = 1;
    for (int d = 0; d < (image->is_3d ? 3 : 2); d++) {
        const Json *side = json_expect_member(cx, owner, argument->json, sides[d]);
        image->size[d] = (size_t)json_expect_integer(cx, owner, sides[d], side, 1, MAX_IMAGE_SIDE);
    }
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
    const Json *normalized = json_member(argument->json, "normalized");
    if (normalized && normalized->kind != VALUE_BOOLEAN)
        context_fail(cx, normalized->location, "%s'normalized' must be true or false",
                     argument_owner(cx, argument));
    argument->sampler = (SamplerMode){
        .is_normalized = normalized && strcmp(normalized->text, "true") == 0,
        .addressing = choose(cx, argument, "addressing", "CL_ADDRESS_", addressings)->constant,
        .filter = choose(cx, argument, "filter", "CL_FILTER_", filters)->constant,
    };
}
