// Arguments get their names and types from the kernel's signature.
#include "driver/session/launch_file.h"

#include <math.h>
#include <stdlib.h>

#include "backend/json_text.h"
#include "driver/run/launch/argument.h"
#include "driver/session/inspection.h"

// A launch that was never timed still needs a positive weight.
#define LEAST_WEIGHT 1e-9

typedef struct Describer {
    Context *cx;
    const Inspection *inspection;
    DataStore *store;
    bool has_data;
} Describer;

static json_t *hexadecimal(Context *cx, Bytes value) {
    Text digits = {0};
    for (size_t i = 0; i < value.size; i++)
        text_printf(cx, &digits, "%02x", ((const unsigned char *)value.bytes)[i]);
    return json_pack("{ss}", "bytes", text_string(&digits));
}

// A number where JSON has one that reads back exactly.
static json_t *describe_scalar(Context *cx, Element element, Bytes value) {
    if (element.is_struct || element.width != 1 || value.size != element.lane_bytes)
        return hexadecimal(cx, value);
    const uint64_t bits = lane_load(element, value.bytes, 0);
    const char *spelling = lane_spell(cx, element, bits);
    const double number = strtod(spelling, NULL);
    if (!isfinite(number) || (element.kind == LANE_UNSIGNED && bits > INT64_MAX))
        return hexadecimal(cx, value);
    return json_pack("{so}", "value",
                     element.kind == LANE_FLOAT ? json_real(number)
                                                : json_integer(strtoll(spelling, NULL, 10)));
}

// Where the data are missing, integers are left zero, since they may be indices.
static json_t *add_contents(Describer *describer, json_t *argument, Bytes contents, size_t size,
                            bool may_be_random) {
    const char *file =
        contents.size ? data_store_add(describer->cx, describer->store, contents, size) : NULL;
    describer->has_data &= file != NULL;
    if (file)
        return json_put(argument, "file", json_string(file));
    return json_put(argument, "fill", json_string(may_be_random ? "random" : "zero"));
}

static json_t *describe_buffer(Describer *describer, Element element, const Shape *shape,
                               Bytes contents) {
    if (shape->is_alias)
        return json_pack(
            "{ss}", "alias",
            utf8_string(describer->cx, describer->inspection->names.items[shape->alias]));
    if (!shape->size)
        return json_pack("{sn}", "value");
    const bool is_typed = element.kind != LANE_NONE;
    const size_t step = is_typed ? element_bytes(element) : 1;
    const size_t count = (shape->size + step - 1) / step;
    json_t *argument =
        json_pack("{ss* sI}", "type", is_typed ? NULL : "uchar", "count", (json_int_t)count);
    return add_contents(describer, argument, contents, count * step, element.kind == LANE_FLOAT);
}

static json_t *describe_image(Describer *describer, const Shape *shape, Bytes contents) {
    const ImageLayout *image = &shape->image;
    const struct {
        const char *key;
        size_t length;
    } sides[] = {{"width", image->width},
                 {"height", image->height},
                 {"depth", image->depth},
                 {"array_size", image->array_size}};
    json_t *argument = json_pack("{ss ss}", "order", argument_constant_name(image->order), "format",
                                 argument_constant_name(image->format));
    for (size_t i = 0; i < LENGTH_OF(sides); i++)
        if (sides[i].length)
            argument = json_put(argument, sides[i].key, json_integer((json_int_t)sides[i].length));
    return argument ? add_contents(describer, argument, contents, shape->size, true) : NULL;
}

// All but the name. NULL if launch files have no words for it.
static json_t *describe(Describer *describer, const Parameter *parameter, const Shape *shape,
                        Bytes value) {
    const Sampling *sampler = &shape->sampler;
    switch (parameter->kind) {
    case PARAMETER_SCALAR:
        return describe_scalar(describer->cx, parameter->element, value);
    case PARAMETER_LOCAL:
        return json_pack("{sI}", "local_bytes", (json_int_t)shape->size);
    case PARAMETER_IMAGE:
        return shape->is_alias ? NULL : describe_image(describer, shape, value);
    case PARAMETER_SAMPLER:
        return json_pack("{sb ss ss}", "normalized", sampler->is_normalized, "addressing",
                         argument_constant_name(sampler->addressing), "filter",
                         argument_constant_name(sampler->filter));
    default:
        return describe_buffer(describer, parameter->element, shape, value);
    }
}

static json_t *describe_arguments(Describer *describer, const Message *request) {
    const Inspection *inspection = describer->inspection;
    if (request->count != LAUNCH_ARGUMENTS + 2 * inspection->names.count)
        return NULL;
    json_t *arguments = json_array();
    for (size_t i = 0; arguments && i < inspection->names.count; i++) {
        Shape shape = {0};
        message_read(request, LAUNCH_ARGUMENTS + 2 * i, &shape, sizeof shape);
        json_t *rest = describe(describer, &inspection->parameters[i], &shape,
                                request->fields[LAUNCH_ARGUMENTS + 2 * i + 1]);
        json_t *argument =
            rest ? json_pack("{ss}", "name", utf8_string(describer->cx, inspection->names.items[i]))
                 : NULL;
        json_object_update(argument, rest);
        json_decref(rest);
        arguments = json_append(arguments, argument);
    }
    return arguments;
}

// NULL if they are all 0.
static json_t *describe_sizes(const int64_t sizes[3], int dimensions) {
    json_t *list = sizes[0] || sizes[1] || sizes[2] ? json_array() : NULL;
    for (int d = 0; list && d < dimensions; d++)
        list = json_append(list, json_integer(sizes[d]));
    return list;
}

SavedLaunch launch_file_make(Context *cx, const SeenKernel *kernel, const Message *request,
                             DataStore *store) {
    const Inspection *inspection = kernel->inspection;
    LaunchHead head = {0};
    message_read(request, LAUNCH_HEAD, &head, sizeof head);
    const NdRange *range = &head.range;
    Describer describer = {cx, inspection, store, .has_data = true};
    json_t *arguments = describe_arguments(&describer, request);
    if (!arguments) {
        kernel->tally->hindrance = HINDRANCE_ARGUMENT;
        return (SavedLaunch){0};
    }
    json_t *contents =
        json_pack("{ss ss ss* so so* so* so* sf so}", "source",
                  utf8_string(cx, kernel->source->file), "kernel", utf8_string(cx, kernel->name),
                  "options", *inspection->options ? utf8_string(cx, inspection->options) : NULL,
                  "global", describe_sizes(range->global, range->dimensions), "local",
                  describe_sizes(range->local, range->dimensions), "offset",
                  describe_sizes(range->offset, range->dimensions), "tolerance",
                  inspection->tolerance > 0 ? json_real(inspection->tolerance) : NULL, "weight",
                  1.0, "args", arguments);
    return (SavedLaunch){NULL, contents, head.stratum, describer.has_data};
}

double launch_file_weight(const SeenKernel *kernel, const SavedLaunch *launch) {
    return fmax(1e-9 * (double)kernel->tally->strata[launch->stratum].time.nanoseconds,
                LEAST_WEIGHT);
}

Text launch_file_spell(Context *cx, const SeenKernel *kernel, const SavedLaunch *launch) {
    json_t *contents = json_deep_copy(launch->contents);
    json_t *arguments = json_object_get(contents, "args");
    for (uint32_t i = 0; i < json_array_size(arguments); i++)
        if (kernel->inspection->parameters[i].kind == PARAMETER_SCALAR &&
            tally_argument_varies(kernel->tally, i))
            json_object_set_new(json_array_get(arguments, i), "varies", json_true());
    return json_text(
        cx, json_put(contents, "weight", json_rounded(launch_file_weight(kernel, launch))));
}
