// Matches a launch file's arguments with a kernel's parameters.
#include "driver/run/launch/signature.h"

#include <ctype.h>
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

ArgumentKind signature_kind(const Type *type) {
    if (type->kind == TYPE_POINTER)
        return type->element->space == SPACE_LOCAL ? ARGUMENT_LOCAL : ARGUMENT_BUFFER;
    if (type->kind == TYPE_HANDLE)
        return type->alias && strcmp(type->alias, "sampler_t") == 0 ? ARGUMENT_SAMPLER
                                                                    : ARGUMENT_IMAGE;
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
    ArgumentKind given = argument->kind == ARGUMENT_ALIAS || argument->kind == ARGUMENT_NULL
                             ? ARGUMENT_BUFFER
                             : argument->kind;
    if (given != signature_kind(type))
        context_fail(cx, argument->json->location, "%sthe kernel takes %s, but this is %s", owner,
                     argument_kind_name(signature_kind(type)), argument_kind_name(given));
    if (given == ARGUMENT_IMAGE && !argument_set_image_type(argument, type->alias))
        context_fail(cx, argument->json->location, "%sthe kernel takes %s, but this is %s", owner,
                     type->alias, argument->image.type->name);
    argument->is_constant = given == ARGUMENT_BUFFER && type->element->space == SPACE_CONSTANT;
    if (argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_SCALAR)
        bind_element(cx, argument, signature_element(cx, type));
}

// ---- Names

// Lower case with no underscores, so that Width is width, and row_pitch is rowPitch.
static const char *folded(Context *cx, const char *name) {
    char *letters = context_allocate(cx, strlen(name) + 1), *end = letters;
    for (; *name; name++)
        if (!strchr("_- ", *name))
            *end++ = (char)tolower((unsigned char)*name);
    return letters;
}

typedef struct Binding {
    Launch *launch;
    Nodes parameters;
    Argument **arguments; // by parameter; NULL while it has none
    Map used;
} Binding;

static void bind_name(Context *cx, Binding *binding, size_t index, Argument *argument) {
    if (argument && !binding->arguments[index] && map_add(cx, &binding->used, argument))
        binding->arguments[index] = argument;
}

// Tries the parameter's own place first, since names may differ only in their case.
static void bind_folded_names(Context *cx, Binding *binding) {
    const Launch *launch = binding->launch;
    Strings given = {0};
    FOR_EACH (argument, &launch->arguments) {
        const char *name = folded(cx, (*argument)->name);
        VECTOR_PUSH(cx, &given, name);
    }
    for (size_t i = 0; i < binding->parameters.count; i++) {
        const char *name = folded(cx, binding->parameters.items[i]->name->text);
        for (size_t turn = 0; turn < given.count; turn++)
            if (strcmp(name, given.items[(i + turn) % given.count]) == 0)
                bind_name(cx, binding, i, launch->arguments.items[(i + turn) % given.count]);
    }
}

// An argument whose name no parameter has stands for the parameter in its place.
static void bind_places(Context *cx, Binding *binding) {
    const Launch *launch = binding->launch;
    const size_t count = binding->parameters.count;
    Strings open = {0};
    for (size_t i = 0; i < count; i++)
        if (!binding->arguments[i])
            VECTOR_PUSH(cx, &open, binding->parameters.items[i]->name->text);
    for (size_t i = 0; i < count; i++) {
        if (binding->arguments[i])
            continue;
        const char *name = binding->parameters.items[i]->name->text;
        if (launch->arguments.count == count)
            bind_name(cx, binding, i, launch->arguments.items[i]);
        const Argument *argument = binding->arguments[i];
        if (!argument)
            context_fail(cx, launch->arguments_at,
                         "argument '%s' is missing: '%s' takes %zu, and %zu are given", name,
                         launch->kernel, count, launch->arguments.count);
        const char *likely = string_suggestion(cx, argument->name, &open);
        if (*likely && !*string_suggestion(cx, argument->name, &(Strings){&name, 1, 1}))
            context_report(cx, SEVERITY_WARNING, argument->json->location,
                           "%sno parameter has that name%s, so it stands for '%s', by its place",
                           argument_owner(cx, argument), likely, name);
    }
}

static Binding bind_names(Context *cx, Launch *launch, const Node *kernel) {
    Binding binding = {.launch = launch, .parameters = function_parameters(cx, kernel)};
    binding.arguments = NEW_ARRAY(cx, Argument *, binding.parameters.count);
    for (size_t i = 0; i < binding.parameters.count; i++)
        bind_name(cx, &binding, i,
                  launch_argument(launch, binding.parameters.items[i]->name->text));
    bind_folded_names(cx, &binding);
    bind_places(cx, &binding);
    FOR_EACH (argument, &launch->arguments)
        if (!map_has(&binding.used, *argument))
            context_fail(cx, (*argument)->json->location,
                         "%s'%s' has no such parameter; it takes %zu, and %zu are given",
                         argument_owner(cx, *argument), launch->kernel, binding.parameters.count,
                         launch->arguments.count);
    return binding;
}

const Argument *signature_find_local(Context *cx, const Launch *launch, const char *name,
                                     size_t index) {
    const size_t count = launch->arguments.count;
    const Argument *found = launch_argument(launch, name);
    for (size_t turn = 0; !found && turn < count; turn++) {
        const Argument *argument = launch->arguments.items[(index + turn) % count];
        if (argument->kind == ARGUMENT_LOCAL &&
            strcmp(folded(cx, argument->name), folded(cx, name)) == 0)
            found = argument;
    }
    if (!found && index < count)
        found = launch->arguments.items[index];
    return found && found->kind == ARGUMENT_LOCAL ? found : NULL;
}

// ---- The whole launch

static void bind_without_kernel(Context *cx, Launch *launch) {
    FOR_EACH (item, &launch->arguments) {
        Argument *argument = *item;
        if (argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_SCALAR)
            bind_element(cx, argument, (Element){0});
        if (argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_IMAGE)
            argument->layout = layout_of_element(cx, argument->element);
    }
}

// A buffer that is passed twice may be seen through two types, so it has no padding.
static void bind_layouts(Context *cx, const Binding *binding) {
    for (size_t i = 0; i < binding->parameters.count; i++) {
        Argument *argument = binding->arguments[i];
        if (argument->kind == ARGUMENT_IMAGE)
            argument->layout = layout_of_element(cx, argument->element);
        if (argument->kind == ARGUMENT_BUFFER)
            argument->layout =
                layout_of_type(cx, binding->parameters.items[i]->type->element, argument->element);
    }
    for (size_t i = 0; i < binding->parameters.count; i++) {
        if (binding->arguments[i]->kind != ARGUMENT_ALIAS)
            continue;
        Argument *shared = launch_argument(binding->launch, binding->arguments[i]->alias);
        const Layout other =
            layout_of_type(cx, binding->parameters.items[i]->type->element, shared->element);
        if (other.bytes != shared->layout.bytes ||
            other.fields.count != shared->layout.fields.count)
            shared->layout = layout_of_lanes(cx, shared->element);
    }
}

void signature_bind(Context *cx, Launch *launch, const Node *kernel) {
    if (!kernel) {
        bind_without_kernel(cx, launch);
        return;
    }
    const Binding binding = bind_names(cx, launch, kernel);
    for (size_t i = 0; i < binding.parameters.count; i++) {
        bind_argument(cx, binding.arguments[i], binding.parameters.items[i]->type);
        launch->arguments.items[i] = binding.arguments[i];
    }
    bind_layouts(cx, &binding);
}
