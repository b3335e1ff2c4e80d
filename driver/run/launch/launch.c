// Reads and writes launch files. argument.c reads each argument.
#include "driver/run/launch/launch.h"

#include <stdlib.h>
#include <string.h>

#include "backend/paths.h"
#include "backend/words.h"
#include "driver/run/launch/argument.h"
#include "driver/run/launch/format_1.h"
#include "driver/run/launch/move.h"

enum { MAX_ARGUMENTS = 1024 };

// Returns how many sizes there are.
static int parse_sizes(Context *cx, const Json *json, int64_t least, int64_t sizes[3]) {
    json_refuse_placeholder(cx, "", json->key, json);
    if (json->kind != VALUE_LIST || json->items.count < 1 || json->items.count > 3)
        context_fail(cx, json->location, "'%s' must be a list of one to three sizes", json->key);
    for (size_t d = 0; d < 3; d++)
        sizes[d] =
            d < json->items.count
                ? json_expect_integer(cx, "", json->key, json->items.items[d], least, INT32_MAX)
                : least;
    return (int)json->items.count;
}

static void parse_companion(Context *cx, const Json *json, int dimensions, int64_t least,
                            int64_t sizes[3]) {
    if (json && json->kind != VALUE_NULL && parse_sizes(cx, json, least, sizes) != dimensions)
        context_fail(cx, json->location, "'%s' must have as many sizes as 'global', which has %d",
                     json->key, dimensions);
}

static NdRange parse_range(Context *cx, const Json *root) {
    NdRange range = {0};
    const Json *global = json_expect_member(cx, "", root, "global");
    range.dimensions = parse_sizes(cx, global, 1, range.global);
    if (range.global[0] * range.global[1] > INT64_MAX / range.global[2])
        context_fail(cx, global->location, "'global' asks for more work-items than can be counted");
    parse_companion(cx, json_member(root, "local"), range.dimensions, 1, range.local);
    parse_companion(cx, json_member(root, "offset"), range.dimensions, 0, range.offset);
    return range;
}

static double parse_tolerance(Context *cx, const Json *json) {
    if (!json)
        return 0;
    double tolerance = json->kind == VALUE_NUMBER ? strtod(json->text, NULL) : -1;
    if (tolerance < 0)
        context_fail(cx, json->location, "'tolerance' must be a number that is not negative");
    return tolerance;
}

static double parse_weight(Context *cx, const Json *json) {
    if (!json)
        return 1;
    double weight = json->kind == VALUE_NUMBER ? strtod(json->text, NULL) : 0;
    if (weight <= 0)
        context_fail(cx, json->location, "'weight' must be a positive number");
    return weight;
}

static BuildOptions parse_options(Context *cx, const Json *json, const char *path) {
    BuildOptions options = {0};
    if (!json)
        return options;
    const char *string = json_expect_string(cx, "", json);
    if (strstr(string, "=" JSON_PLACEHOLDER))
        context_fail(cx, json->location,
                     "'options' still holds a placeholder; put in the host's value");
    options_take_string(cx, &options, string, json->location);
    return move_options(cx, &options, path, NULL);
}

static void resolve_alias(Context *cx, const Launch *launch, const Argument *argument) {
    const Argument *shared = launch_argument(launch, argument->alias);
    if (!shared || shared->kind != ARGUMENT_BUFFER)
        context_fail(cx, json_member(argument->json, "alias")->location,
                     "%s'alias' must name a buffer argument that has a count, and '%s' is none",
                     argument_owner(cx, argument), argument->alias);
}

static void count_steps(Context *cx, Launch *launch) {
    const Argument *first = NULL;
    FOR_EACH (item, &launch->arguments) {
        const Argument *argument = *item;
        if (!argument->is_sequence)
            continue;
        if (first && argument->count != first->count)
            context_fail(cx, argument->json->location, "%sit has %zu values, but '%s' has %zu",
                         argument_owner(cx, argument), argument->count, first->name, first->count);
        first = first ? first : argument;
    }
    launch->steps = first ? first->count : 1;
}

static void parse_arguments(Context *cx, Launch *launch, const Json *json) {
    if (json->kind != VALUE_LIST || json->items.count > MAX_ARGUMENTS)
        context_fail(cx, json->location, "'args' must be a list of at most %d arguments",
                     MAX_ARGUMENTS);
    launch->arguments_at = json->location;
    FOR_EACH (item, &json->items) {
        Argument *argument = argument_parse(cx, *item, launch->path);
        if (launch_argument(launch, argument->name))
            context_fail(cx, (*item)->location, "%sit is given twice",
                         argument_owner(cx, argument));
        VECTOR_PUSH(cx, &launch->arguments, argument);
    }
    FOR_EACH (argument, &launch->arguments)
        if ((*argument)->kind == ARGUMENT_ALIAS)
            resolve_alias(cx, launch, *argument);
    count_steps(cx, launch);
}

Launch *launch_parse(Context *cx, const Source *source) {
    const Json *root = json_read(cx, launch_migrate(cx, source));
    if (root->kind != VALUE_OBJECT)
        context_fail(cx, root->location, "a launch file must be a JSON object");
    json_expect_keys(cx, "", root,
                     (const char *[]){"source", "kernel", "options", "global", "local", "offset",
                                      "tolerance", "weight", "args", "test", NULL});
    const Json *file = json_expect_member(cx, "", root, "source");
    const Json *kernel = json_expect_member(cx, "", root, "kernel");

    Launch *launch = NEW(cx, Launch);
    launch->path = source->path;
    launch->source = move_path(cx, json_expect_string(cx, "", file), source->path, NULL);
    launch->source_at = file->location;
    launch->kernel = json_expect_string(cx, "", kernel);
    launch->kernel_at = kernel->location;
    launch->options = parse_options(cx, json_member(root, "options"), source->path);
    launch->range = parse_range(cx, root);
    launch->tolerance = parse_tolerance(cx, json_member(root, "tolerance"));
    launch->weight = parse_weight(cx, json_member(root, "weight"));
    parse_arguments(cx, launch, json_expect_member(cx, "", root, "args"));
    return launch;
}

Launch *launch_read(Context *cx, const char *path) {
    if (path_has_extension(path, ".cl"))
        context_fail(
            cx, 0,
            "'%s' is a kernel, not a launch file; 'clopt launch %s' writes one to start from", path,
            path);
    return launch_parse(cx, source_read(cx, path));
}

Argument *launch_argument(const Launch *launch, const char *name) {
    FOR_EACH (argument, &launch->arguments)
        if (strcmp((*argument)->name, name) == 0)
            return *argument;
    return NULL;
}

int64_t launch_items(const Launch *launch) {
    return launch->range.global[0] * launch->range.global[1] * launch->range.global[2];
}

// Goes by the spelling where the type is not known yet.
static ArgumentHint hint_of(const Argument *argument) {
    ArgumentHint hint = {.name = argument->name};
    const Json *value = json_member(argument->json, "value");
    if (argument->kind == ARGUMENT_LOCAL)
        hint.local_bytes = (int64_t)argument->count;
    if (value && value->kind == VALUE_NUMBER && !argument->varies &&
        argument->element.kind != LANE_FLOAT && argument->element.width <= 1) {
        char *end = NULL;
        hint.value = strtoll(value->text, &end, 10);
        hint.has_value = !*end && hint.value != INT64_MAX && hint.value != INT64_MIN;
    }
    return hint;
}

LaunchHint launch_hint(Context *cx, const Launch *launch) {
    LaunchHint hint = {.kernel = launch->kernel, .dimensions = launch->range.dimensions};
    memcpy(hint.global, launch->range.global, sizeof hint.global);
    memcpy(hint.local, launch->range.local, sizeof hint.local);
    FOR_EACH (argument, &launch->arguments)
        VECTOR_PUSH(cx, &hint.arguments, hint_of(*argument));
    return hint;
}

// ---- Writing

static json_t *put_sizes(json_t *root, const char *key, const int64_t sizes[3], int dimensions) {
    if (!sizes[0] && !sizes[1] && !sizes[2])
        return root;
    json_t *list = json_array();
    for (int d = 0; d < dimensions; d++)
        list = json_append(list, json_integer(sizes[d]));
    return json_put(root, key, list);
}

// A path or an option that lost a byte would name something else.
static const char *exact_text(Context *cx, const char *text) {
    if (text && strcmp(utf8_string(cx, text), text) != 0)
        context_fail(cx, 0, "a launch file cannot hold '%s', which is not UTF-8", text);
    return text;
}

static json_t *moved_path(Context *cx, const char *path, const char *launch_path) {
    return json_string(exact_text(cx, move_path(cx, path, NULL, launch_path)));
}

static json_t *argument_entry(Context *cx, const Argument *argument, const char *path) {
    json_t *entry = json_export(cx, argument->json);
    if (argument->fill.kind == FILL_FILE)
        entry = json_put(entry, "file", moved_path(cx, argument->fill.path, path));
    return entry;
}

json_t *launch_head(Context *cx, const char *source, const char *kernel,
                    const BuildOptions *options, const char *path) {
    const BuildOptions moved = move_options(cx, options, NULL, path);
    const char *words = moved.words.count ? words_spell(cx, &moved.words) : NULL;
    return json_pack("{so ss ss*}", "source", moved_path(cx, source, path), "kernel",
                     utf8_string(cx, kernel), "options", exact_text(cx, words));
}

Text launch_spell(Context *cx, const Launch *launch, const BuildOptions *options,
                  const char *source, const char *path) {
    json_t *root = launch_head(cx, source, launch->kernel, options, path);
    if (launch->tolerance > 0)
        root = json_put(root, "tolerance", json_real(launch->tolerance));
    if (launch->weight > 0 && launch->weight != 1)
        root = json_put(root, "weight", json_real(launch->weight));
    const NdRange *range = &launch->range;
    root = put_sizes(root, "global", range->global, range->dimensions);
    root = put_sizes(root, "local", range->local, range->dimensions);
    root = put_sizes(root, "offset", range->offset, range->dimensions);
    json_t *arguments = json_array();
    FOR_EACH (argument, &launch->arguments)
        arguments = json_append(arguments, argument_entry(cx, *argument, path));
    return json_text(cx, json_put(root, "args", arguments));
}
