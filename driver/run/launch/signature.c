// Matches a launch file's arguments with a kernel's parameters.
#include "driver/run/launch/signature.h"

#include <string.h>

#include "frontend/support/map.h"
#include "frontend/tree/symbol.h"

Node *signature_find_kernel(Context *cx, const Node *unit, const char *name, Location location) {
    Strings names = {0};
    Node *last = NULL;
    FOR_EACH_CHILD (node, unit) {
        if (node->kind != NODE_FUNCTION || !node->symbol->is_kernel)
            continue;
        if (name && name_is(node->name, name))
            return node;
        VECTOR_PUSH(cx, &names, node->name->text);
        last = node;
    }
    if (!names.count)
        context_fail(cx, location, "the source defines no kernel");
    const char *list = string_join(cx, &names, ", ");
    if (name)
        context_fail(cx, location, "there is no kernel '%s'%s; the source has %s", name,
                     string_suggestion(cx, name, &names), list);
    if (names.count > 1)
        context_fail(cx, location, "choose one of these with --kernel: %s", list);
    return last;
}

bool signature_is_handle(const Type *type, const char *prefix) {
    return type->kind == TYPE_HANDLE && type->alias && string_starts_with(type->alias, prefix);
}

ArgumentKind signature_kind(const Type *type) {
    if (type->kind == TYPE_POINTER)
        return type->element->space == SPACE_LOCAL ? ARGUMENT_LOCAL : ARGUMENT_BUFFER;
    if (type->kind == TYPE_HANDLE)
        return signature_is_handle(type, "sampler") ? ARGUMENT_SAMPLER : ARGUMENT_IMAGE;
    return ARGUMENT_SCALAR;
}

Element signature_element(Context *cx, const Type *type) {
    if (type->kind == TYPE_POINTER)
        type = type->element;
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION)
        return type_size(type) > 0 ? element_of_struct((size_t)type_size(type)) : (Element){0};
    if (!type_is_arithmetic(type_lane(type)) || type->has_device_width)
        return (Element){0};
    return element_find(type_builtin_name(cx, type));
}

// Signedness is the host's own business, and so is whether it counts vectors or their lanes.
static bool elements_agree(ArgumentKind kind, Element given, Element declared) {
    if (declared.kind == LANE_NONE || (kind == ARGUMENT_BUFFER && declared.is_struct))
        return true;
    if (kind == ARGUMENT_SCALAR && element_bytes(given) != element_bytes(declared))
        return false;
    return given.is_struct || declared.is_struct ||
           (given.lane_bytes == declared.lane_bytes &&
            (given.kind == LANE_FLOAT) == (declared.kind == LANE_FLOAT));
}

static void bind_element(Context *cx, Argument *argument, Element declared) {
    const char *owner = argument_owner(cx, argument);
    const Json *type = json_member(argument->json, "type");
    Location location = type ? type->location : argument->json->location;
    if (argument->element.kind != LANE_NONE) {
        if (!elements_agree(argument->kind, argument->element, declared))
            context_fail(cx, location, "%sthe kernel takes %s, not %s", owner,
                         element_name(cx, declared), element_name(cx, argument->element));
        return;
    }
    if (declared.kind == LANE_NONE && argument->fill.kind == FILL_FILE)
        argument_inspect_file(cx, argument, &declared);
    if (declared.kind == LANE_NONE)
        context_fail(cx, location, "%s'type' is missing, and the signature does not give it",
                     owner);
    argument_set_element(cx, argument, declared);
}

static void bind_argument(Context *cx, Argument *argument, const Type *type) {
    const char *owner = argument_owner(cx, argument);
    ArgumentKind given = argument->kind == ARGUMENT_ALIAS ? ARGUMENT_BUFFER : argument->kind;
    if (given != signature_kind(type))
        context_fail(cx, argument->json->location, "%sthe kernel takes %s, but this is %s", owner,
                     argument_kind_name(signature_kind(type)), argument_kind_name(given));
    if (given == ARGUMENT_IMAGE &&
        !signature_is_handle(type, argument->image.is_3d ? "image3d_t" : "image2d_t"))
        context_fail(cx, argument->json->location, "%sthe kernel takes %s, but this is %s", owner,
                     type->alias, argument->image.is_3d ? "image3d_t" : "image2d_t");
    argument->is_constant = given == ARGUMENT_BUFFER && type->element->space == SPACE_CONSTANT;
    if (argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_SCALAR)
        bind_element(cx, argument, signature_element(cx, type));
}

static bool has_parameter(const Nodes *parameters, const char *name) {
    FOR_EACH (parameter, parameters)
        if (name_is((*parameter)->name, name))
            return true;
    return false;
}

// Arguments go by name. One whose name no parameter has stands for the parameter in its place.
static Argument *argument_for(Context *cx, const Launch *launch, const Nodes *parameters,
                              size_t index) {
    const char *name = parameters->items[index]->name->text;
    Argument *argument = launch_argument(launch, name);
    if (argument)
        return argument;
    if (launch->arguments.count == parameters->count &&
        !has_parameter(parameters, launch->arguments.items[index]->name))
        return launch->arguments.items[index];
    context_fail(cx, launch->arguments_at,
                 "argument '%s' is missing: '%s' takes %zu, and %zu are given", name,
                 launch->kernel, parameters->count, launch->arguments.count);
}

void signature_bind(Context *cx, Launch *launch, const Node *kernel) {
    if (!kernel) {
        FOR_EACH (argument, &launch->arguments)
            if ((*argument)->kind == ARGUMENT_BUFFER || (*argument)->kind == ARGUMENT_SCALAR)
                bind_element(cx, *argument, (Element){0});
        return;
    }
    Nodes parameters = function_parameters(cx, kernel);
    __typeof__(launch->arguments) ordered = {0};
    Map used = {0};
    for (size_t i = 0; i < parameters.count; i++) {
        Argument *argument = argument_for(cx, launch, &parameters, i);
        bind_argument(cx, argument, parameters.items[i]->type);
        VECTOR_PUSH(cx, &ordered, argument);
        map_add(cx, &used, argument);
    }
    FOR_EACH (argument, &launch->arguments)
        if (!map_has(&used, *argument))
            context_fail(cx, (*argument)->json->location,
                         "%s'%s' has no such parameter; it takes %zu, and %zu are given",
                         argument_owner(cx, *argument), launch->kernel, parameters.count,
                         launch->arguments.count);
    launch->arguments = ordered;
}
