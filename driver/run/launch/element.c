// Converts between numbers and the bits of each OpenCL scalar type.
#include "driver/run/launch/element.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_half.h>

static const struct {
    const char *name;
    LaneKind kind;
    size_t bytes;
} lane_types[] = {
    {"char", LANE_SIGNED, 1},     {"uchar", LANE_UNSIGNED, 1}, {"short", LANE_SIGNED, 2},
    {"ushort", LANE_UNSIGNED, 2}, {"int", LANE_SIGNED, 4},     {"uint", LANE_UNSIGNED, 4},
    {"long", LANE_SIGNED, 8},     {"ulong", LANE_UNSIGNED, 8}, {"half", LANE_FLOAT, 2},
    {"float", LANE_FLOAT, 4},     {"double", LANE_FLOAT, 8},
};

Element element_find(const char *name) {
    static const char *const widths[] = {"", "2", "3", "4", "8", "16"};
    for (size_t i = 0; i < LENGTH_OF(lane_types); i++) {
        if (!string_starts_with(name, lane_types[i].name))
            continue;
        const char *width = name + strlen(lane_types[i].name);
        for (size_t w = 0; w < LENGTH_OF(widths); w++)
            if (strcmp(width, widths[w]) == 0)
                return (Element){lane_types[i].kind, lane_types[i].bytes,
                                 w ? strtoul(width, NULL, 10) : 1, false};
    }
    return (Element){0};
}

Element element_of_struct(size_t bytes) {
    return (Element){LANE_UNSIGNED, 1, bytes, true};
}

const char *element_name(Context *cx, Element element) {
    if (element.is_struct)
        return string_format(cx, "a struct of %zu bytes", element.width);
    for (size_t i = 0; i < LENGTH_OF(lane_types); i++)
        if (lane_types[i].kind == element.kind && lane_types[i].bytes == element.lane_bytes)
            return element.width == 1
                       ? lane_types[i].name
                       : string_format(cx, "%s%zu", lane_types[i].name, element.width);
    return "an unknown type";
}

size_t element_lanes(Element element) {
    return element.width == 3 && !element.is_struct ? 4 : element.width;
}

size_t element_bytes(Element element) {
    return element_lanes(element) * element.lane_bytes;
}

uint64_t lane_load(Element element, const void *lanes, size_t index) {
    switch (element.lane_bytes) {
    case 1:
        return ((const uint8_t *)lanes)[index];
    case 2:
        return ((const uint16_t *)lanes)[index];
    case 4:
        return ((const uint32_t *)lanes)[index];
    default:
        return ((const uint64_t *)lanes)[index];
    }
}

void lane_store(Element element, void *lanes, size_t index, uint64_t bits) {
    switch (element.lane_bytes) {
    case 1:
        ((uint8_t *)lanes)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)lanes)[index] = (uint16_t)bits;
        break;
    case 4:
        ((uint32_t *)lanes)[index] = (uint32_t)bits;
        break;
    default:
        ((uint64_t *)lanes)[index] = bits;
    }
}

static uint64_t sign_bit(Element element) {
    return UINT64_C(1) << (element.lane_bytes * 8 - 1);
}

static uint64_t all_bits(Element element) {
    return sign_bit(element) * 2 - 1;
}

typedef union FloatBits {
    float value;
    uint32_t bits;
} FloatBits;

typedef union DoubleBits {
    double value;
    uint64_t bits;
} DoubleBits;

uint64_t lane_from_double(Element element, double value) {
    if (element.kind != LANE_FLOAT)
        return value < 0 ? (uint64_t)(int64_t)value & all_bits(element) : (uint64_t)value;
    if (element.lane_bytes == 2)
        return cl_half_from_double(value, CL_HALF_RTE);
    if (element.lane_bytes == 4)
        return (FloatBits){.value = (float)value}.bits;
    return (DoubleBits){.value = value}.bits;
}

static int64_t sign_extended(Element element, uint64_t bits) {
    return (int64_t)((bits ^ sign_bit(element)) - sign_bit(element));
}

// The sign is kept from cl_half_to_float(), which would shift it out of an int.
static double half_to_double(Element element, uint64_t bits) {
    const double size = cl_half_to_float((cl_half)(bits & ~sign_bit(element)));
    return bits & sign_bit(element) ? -size : size;
}

double lane_to_double(Element element, uint64_t bits) {
    if (element.kind != LANE_FLOAT)
        return element.kind == LANE_SIGNED ? (double)sign_extended(element, bits) : (double)bits;
    if (element.lane_bytes == 2)
        return half_to_double(element, bits);
    if (element.lane_bytes == 4)
        return (FloatBits){.bits = (uint32_t)bits}.value;
    return (DoubleBits){.bits = bits}.value;
}

uint64_t lane_highest(Element element) {
    if (element.kind == LANE_FLOAT)
        return lane_from_double(element, INFINITY) - 1;
    return element.kind == LANE_SIGNED ? sign_bit(element) - 1 : all_bits(element);
}

uint64_t lane_lowest(Element element) {
    if (element.kind == LANE_FLOAT)
        return lane_highest(element) | sign_bit(element);
    return element.kind == LANE_SIGNED ? sign_bit(element) : 0;
}

uint64_t lane_rank(Element element, uint64_t bits) {
    if (element.kind == LANE_UNSIGNED)
        return bits;
    if (element.kind == LANE_FLOAT && (bits & sign_bit(element)))
        return ~bits & all_bits(element);
    return bits ^ sign_bit(element);
}

bool lane_agrees(Element element, uint64_t expected, uint64_t found, double tolerance,
                 double least) {
    if (expected == found || element.kind != LANE_FLOAT)
        return expected == found;
    const double x = lane_to_double(element, expected), y = lane_to_double(element, found);
    if (isnan(x) || isnan(y))
        return isnan(x) && isnan(y);
    return tolerance > 0 && isfinite(x) && fabs(x - y) <= tolerance * fmax(fabs(x), least);
}

// Many writers of JSON cannot hold every ulong, so a string of digits is a number too.
static bool is_numeral(const Json *value) {
    const char *digits = value->text + (value->text[0] == '-');
    return value->kind == VALUE_NUMBER || (*digits && !digits[strspn(digits, "0123456789")]);
}

static bool parse_float(Element element, const Json *value, uint64_t *bits) {
    const char *word = value->text + (value->text[0] == '-');
    *bits = lane_from_double(element, strtod(value->text, NULL));
    return strcmp(word, "nan") == 0 || strcmp(word, "inf") == 0 ||
           (is_numeral(value) && isfinite(lane_to_double(element, *bits)));
}

static bool parse_integer(Element element, const Json *value, uint64_t *bits) {
    bool is_negative = value->text[0] == '-';
    const char *digits = value->text + is_negative;
    char *end = NULL;
    errno = 0;
    uint64_t size = strtoull(digits, &end, 10);
    if (!is_numeral(value) || errno)
        return false;
    if (*end) { // 1e6 or 2.0
        double number = strtod(digits, NULL);
        if (number >= 0x1p64 || number != floor(number))
            return false;
        size = (uint64_t)number;
    }
    *bits = (is_negative ? 0 - size : size) & all_bits(element);
    return size <= (is_negative ? lane_lowest(element) : lane_highest(element));
}

uint64_t lane_from_json(Context *cx, const char *owner, Element element, const Json *value) {
    json_refuse_placeholder(cx, owner, value->key ? value->key : "value", value);
    uint64_t bits = 0;
    if (value->kind == VALUE_NUMBER || value->kind == VALUE_STRING)
        if (element.kind == LANE_FLOAT ? parse_float(element, value, &bits)
                                       : parse_integer(element, value, &bits))
            return bits;
    const char *spelling = value->kind == VALUE_LIST     ? "a list"
                           : value->kind == VALUE_OBJECT ? "an object"
                           : value->kind == VALUE_STRING ? string_format(cx, "\"%s\"", value->text)
                                                         : value->text;
    Element lane = {element.kind, element.lane_bytes, 1, false};
    context_fail(cx, value->location, "%s%.40s is no value of type %s", owner, spelling,
                 element_name(cx, lane));
}

const char *lane_spell(Context *cx, Element element, uint64_t bits) {
    if (element.kind == LANE_SIGNED)
        return string_format(cx, "%" PRId64, sign_extended(element, bits));
    if (element.kind == LANE_UNSIGNED)
        return string_format(cx, "%" PRIu64, bits);
    return string_format(cx, "%.*g", element.lane_bytes == 8 ? 17 : 9,
                         lane_to_double(element, bits));
}
