// Reads one argument of a launch file. Its keys tell its kind; its type may come later, from the
// kernel's signature, so whatever depends on the type waits in the JSON until then.
#include "driver/run/launch/argument.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "driver/run/launch/move.h"

#define MAX_COUNT (INT64_C(1) << 40)
enum { MAX_LOCAL_BYTES = 1 << 30, MAX_SCALAR_BYTES = 1 << 28, DEFAULT_INTEGER_BOUND = 100 };

static const struct {
    const char *name;
    const char *telling_keys[4];
    const char *keys[13];
} kinds[] = {
    [ARGUMENT_SCALAR] = {"a scalar",
                         {"value", "values", "bytes"},
                         {"name", "type", "value", "values", "bytes", "varies"}},
    [ARGUMENT_BUFFER] = {"a buffer",
                         {"count", "file", "fill"},
                         {"name", "type", "count", "fill", "min", "max", "file"}},
    [ARGUMENT_ALIAS] = {"a buffer", {"alias"}, {"name", "alias"}},
    [ARGUMENT_NULL] = {"a buffer", {NULL}, {"name", "type", "value"}},
    [ARGUMENT_LOCAL] = {"local memory", {"local_bytes"}, {"name", "local_bytes"}},
    [ARGUMENT_IMAGE] = {"an image",
                        {"width", "height"},
                        {"name", "type", "width", "height", "depth", "array_size", "order",
                         "format", "fill", "min", "max", "file"}},
    [ARGUMENT_SAMPLER] = {"a sampler",
                          {"addressing", "filter", "normalized"},
                          {"name", "type", "addressing", "filter", "normalized"}},
};

const char *argument_owner(Context *cx, const Argument *argument) {
    return string_format(cx, "argument '%s': ", argument->name);
}

const char *argument_kind_name(ArgumentKind kind) {
    return kinds[kind].name;
}

size_t argument_bytes(const Argument *argument) {
    return argument->count * element_bytes(argument->element);
}

// ---- Scalars

static void store_value(Context *cx, const Argument *argument, const Json *value, char *lanes) {
    const char *owner = argument_owner(cx, argument);
    Element element = argument->element;
    bool is_list = value->kind == VALUE_LIST;
    if (is_list && value->items.count != element.width)
        context_fail(cx, value->location, "%s%s takes %s, not %zu", owner,
                     element_name(cx, element), string_count(cx, (int64_t)element.width, "value"),
                     value->items.count);
    for (size_t i = 0; i < element.width; i++)
        lane_store(element, lanes, i,
                   lane_from_json(cx, owner, element, is_list ? value->items.items[i] : value));
}

static void parse_values(Context *cx, Argument *argument) {
    const Json *values = json_member(argument->json, "values");
    size_t size = element_bytes(argument->element);
    if (argument->count > MAX_SCALAR_BYTES / size)
        context_fail(cx, argument->json->location, "%sthe values are too large",
                     argument_owner(cx, argument));
    char *bytes = context_allocate(cx, argument->count * size);
    for (size_t i = 0; i < argument->count; i++)
        store_value(cx, argument,
                    values ? values->items.items[i] : json_member(argument->json, "value"),
                    bytes + i * size);
    argument->bytes = bytes;
}

// "bytes" is hexadecimal digits in memory order, with blanks wherever they help.
static void parse_bytes(Context *cx, Argument *argument, const Json *json) {
    const char *owner = argument_owner(cx, argument);
    Text bytes = {0};
    for (const char *c = json_expect_string(cx, owner, json); *c; c++) {
        if (*c == ' ')
            continue;
        if (!isxdigit((unsigned char)c[0]) || !isxdigit((unsigned char)c[1]))
            context_fail(cx, json->location, "%s'bytes' must be pairs of hexadecimal digits",
                         owner);
        char byte = (char)strtol((char[]){c[0], c[1], 0}, NULL, 16);
        text_append(cx, &bytes, &byte, 1);
        c++;
    }
    if (!bytes.length)
        context_fail(cx, json->location, "%s'bytes' is empty", owner);
    argument->element = element_of_struct(bytes.length);
    argument->bytes = bytes.bytes;
}

static void parse_scalar(Context *cx, Argument *argument) {
    const char *owner = argument_owner(cx, argument);
    const Json *json = argument->json;
    const Json *values = json_member(json, "values"), *bytes = json_member(json, "bytes");
    if (!!json_member(json, "value") + !!values + !!bytes > 1)
        context_fail(cx, json->location, "%sgive only one of 'value', 'values' and 'bytes'", owner);
    if (values && (values->kind != VALUE_LIST || !values->items.count))
        context_fail(cx, values->location, "%s'values' must be a list, with one for each launch",
                     owner);
    argument->varies = json_flag(cx, owner, json, "varies");
    argument->is_sequence = values != NULL;
    argument->count = values ? values->items.count : 1;
    if (bytes)
        parse_bytes(cx, argument, bytes);
}

// ---- Buffers and images

static uint64_t default_bound(Element element, int sign) {
    if (element.kind == LANE_UNSIGNED && sign < 0)
        return 0;
    return lane_from_double(element,
                            sign * (element.kind == LANE_FLOAT ? 1 : DEFAULT_INTEGER_BOUND));
}

static void parse_bounds(Context *cx, Argument *argument) {
    const char *owner = argument_owner(cx, argument);
    Element element = argument->element;
    const Json *min = json_member(argument->json, "min"), *max = json_member(argument->json, "max");
    Fill *fill = &argument->fill;
    fill->least = min ? lane_from_json(cx, owner, element, min) : default_bound(element, -1);
    fill->most = max ? lane_from_json(cx, owner, element, max) : default_bound(element, 1);
    double least = lane_to_double(element, fill->least), most = lane_to_double(element, fill->most);
    if (!isfinite(least) || !isfinite(most) ||
        lane_rank(element, fill->least) > lane_rank(element, fill->most))
        context_fail(cx, argument->json->location,
                     "%s'min' (%g) and 'max' (%g) must be finite and in order", owner, least, most);
}

static void parse_fill(Context *cx, Argument *argument, const Json *json) {
    static const char *const names[] = {"random", "zero", "index", "edge"};
    const char *owner = argument_owner(cx, argument);
    if (json->kind == VALUE_LIST && json->items.count) {
        argument->fill.kind = FILL_LIST;
        FOR_EACH (item, &json->items) {
            uint64_t lane = lane_from_json(cx, owner, argument->element, *item);
            VECTOR_PUSH(cx, &argument->fill.list, lane);
        }
        return;
    }
    for (size_t i = 0; json->kind == VALUE_STRING && i < LENGTH_OF(names); i++) {
        if (strcmp(json->text, names[i]) == 0) {
            argument->fill.kind = (FillKind)i;
            return;
        }
    }
    context_fail(cx, json->location,
                 "%s'fill' must be \"random\", \"zero\", \"index\", \"edge\" or a list of values",
                 owner);
}

static void check_file(Context *cx, Argument *argument) {
    const char *owner = argument_owner(cx, argument);
    Location location = json_member(argument->json, "file")->location;
    Element stored = argument->element;
    size_t bytes = argument_inspect_file(cx, argument, &stored);
    size_t size = element_bytes(argument->element);
    if (!argument->element.is_struct && (stored.kind != argument->element.kind ||
                                         stored.lane_bytes != argument->element.lane_bytes))
        context_fail(cx, location, "%sthe file holds %s, not %s", owner, element_name(cx, stored),
                     element_name(cx, argument->element));
    if (!argument->count && (!bytes || bytes % size))
        context_fail(cx, location, "%sthe file holds %zu bytes, but each %s takes %zu", owner,
                     bytes, element_name(cx, argument->element), size);
    if (!argument->count)
        argument->count = bytes / size;
    if (bytes != argument_bytes(argument))
        context_fail(cx, location, "%sthe file holds %zu bytes, but %zu of %s take %zu", owner,
                     bytes, argument->count, element_name(cx, argument->element),
                     argument_bytes(argument));
}

static void parse_contents(Context *cx, Argument *argument) {
    const Json *fill = json_member(argument->json, "fill");
    if (argument->count > (size_t)MAX_COUNT / element_bytes(argument->element))
        context_fail(cx, argument->json->location, "%sit is larger than any device's memory",
                     argument_owner(cx, argument));
    if (argument->fill.kind == FILL_FILE) {
        check_file(cx, argument);
        return;
    }
    if (fill)
        parse_fill(cx, argument, fill);
    parse_bounds(cx, argument);
}

static void parse_file_name(Context *cx, Argument *argument, const char *launch_path) {
    const char *owner = argument_owner(cx, argument);
    const Json *file = json_member(argument->json, "file");
    if (!file)
        return;
    if (json_member(argument->json, "fill"))
        context_fail(cx, file->key_location, "%sgive only one of 'file' and 'fill'", owner);
    argument->fill.kind = FILL_FILE;
    argument->fill.path = move_path(cx, json_expect_string(cx, owner, file), launch_path, NULL);
}

static void parse_count(Context *cx, Argument *argument) {
    const char *owner = argument_owner(cx, argument);
    if (argument->fill.kind == FILL_FILE && !json_member(argument->json, "count"))
        return;
    const Json *count = json_expect_member(cx, owner, argument->json, "count");
    argument->count = (size_t)json_expect_integer(cx, owner, "count", count, 1, MAX_COUNT);
}

// ---- Any kind

void argument_set_element(Context *cx, Argument *argument, Element element) {
    argument->element = element;
    if (argument->kind == ARGUMENT_SCALAR)
        parse_values(cx, argument);
    else
        parse_contents(cx, argument);
}

static void parse_type(Context *cx, Argument *argument) {
    const char *owner = argument_owner(cx, argument);
    const Json *type = json_member(argument->json, "type");
    if (!type || argument->element.kind != LANE_NONE)
        return;
    Element element = element_find(json_expect_string(cx, owner, type));
    if (element.kind == LANE_NONE)
        context_fail(cx, type->location,
                     "%sunknown type '%s'; name a scalar or vector type such as int or float4, or "
                     "leave 'type' out",
                     owner, type->text);
    argument_set_element(cx, argument, element);
}

static ArgumentKind find_kind(Context *cx, const Argument *argument) {
    const Json *value = json_member(argument->json, "value");
    if (value && value->kind == VALUE_NULL)
        return ARGUMENT_NULL;
    // Images come before buffers, with which they share keys.
    static const ArgumentKind order[] = {ARGUMENT_ALIAS,   ARGUMENT_LOCAL,  ARGUMENT_IMAGE,
                                         ARGUMENT_SAMPLER, ARGUMENT_SCALAR, ARGUMENT_BUFFER};
    for (size_t i = 0; i < LENGTH_OF(order); i++)
        for (const char *const *key = kinds[order[i]].telling_keys; *key; key++)
            if (json_member(argument->json, *key))
                return order[i];
    const char *owner = argument_owner(cx, argument);
    json_expect_keys(cx, owner, argument->json,
                     (const char *[]){"name", "type", "value", "values", "bytes", "count", "fill",
                                      "min", "max", "file", "alias", "local_bytes", "width",
                                      "height", "addressing", "filter", NULL});
    context_fail(
        cx, argument->json->location,
        "%sgive 'value' for a scalar, 'count' for a buffer, 'local_bytes' for local memory, "
        "'width' and 'height' for an image, or 'filter' for a sampler",
        owner);
}

Argument *argument_parse(Context *cx, const Json *json, const char *launch_path) {
    if (json->kind != VALUE_OBJECT)
        context_fail(cx, json->location, "an argument must be an object, such as {\"name\": ...}");
    Argument *argument = NEW(cx, Argument);
    argument->json = json;
    const char *owner = "an argument's ";
    argument->name = json_expect_string(cx, owner, json_expect_member(cx, owner, json, "name"));
    argument->kind = find_kind(cx, argument);
    owner = argument_owner(cx, argument);
    json_expect_keys(cx, owner, json, kinds[argument->kind].keys);
    parse_file_name(cx, argument, launch_path);

    switch (argument->kind) {
    case ARGUMENT_SCALAR:
        parse_scalar(cx, argument);
        parse_type(cx, argument);
        break;
    case ARGUMENT_BUFFER:
        parse_count(cx, argument);
        parse_type(cx, argument);
        break;
    case ARGUMENT_ALIAS:
        argument->alias = json_expect_string(cx, owner, json_member(json, "alias"));
        break;
    case ARGUMENT_NULL:
        break;
    case ARGUMENT_LOCAL:
        argument->count = (size_t)json_expect_integer(
            cx, owner, "local_bytes", json_member(json, "local_bytes"), 1, MAX_LOCAL_BYTES);
        break;
    case ARGUMENT_IMAGE:
        argument_parse_image(cx, argument);
        break;
    case ARGUMENT_SAMPLER:
        argument_parse_sampler(cx, argument);
        break;
    }
    return argument;
}
