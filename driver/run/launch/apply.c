// Turns the launch of an original kernel into that of its rewrite.
#include "driver/run/launch/argument.h"

#include <string.h>

#include "driver/run/launch/signature.h"

static Launch *copy_launch(Context *cx, const Launch *launch) {
    Launch *copy = NEW(cx, Launch);
    *copy = *launch;
    copy->arguments = (__typeof__(copy->arguments)){0};
    FOR_EACH (argument, &launch->arguments)
        VECTOR_PUSH(cx, &copy->arguments, *argument);
    return copy;
}

static Argument *grow_local(Context *cx, const Argument *argument, const LocalGrowth *growth) {
    const int64_t bytes = local_growth_apply(growth, (int64_t)argument->count);
    return argument_parse(
        cx, json_with(cx, argument->json, "local_bytes", json_make_integer(cx, bytes)), NULL);
}

static Launch *apply_rule(Context *cx, const Launch *launch, const LaunchRule *rule,
                          NdRange range) {
    Launch *changed = copy_launch(cx, launch);
    changed->range = range;
    changed->kernel = rule->variant;
    FOR_EACH (growth, &rule->local_growth) {
        const Argument *grown = signature_find_local(cx, changed, growth->name, growth->index);
        FOR_EACH (argument, &changed->arguments)
            if (*argument == grown)
                *argument = grow_local(cx, grown, growth);
    }
    return changed;
}

// ---- Batches

static bool is_batched(const LaunchRule *rule, const Argument *argument) {
    FOR_EACH (name, &rule->batched)
        if (strcmp(*name, argument->name) == 0)
            return true;
    return false;
}

static const char *batch_obstacle(Context *cx, const Launch *launch, const LaunchRule *rule) {
    const int64_t *offset = launch->range.offset;
    if (offset[0] || offset[1] || offset[2])
        return "a batch has no global offset";
    FOR_EACH (argument, &launch->arguments)
        if ((*argument)->is_sequence && !is_batched(rule, *argument))
            return string_format(cx,
                                 "'%s' changes between launches, and the batch does not vary it",
                                 (*argument)->name);
    return NULL;
}

static Json *start_argument(Context *cx, const char *name, Element element) {
    Json *json = json_make(cx, VALUE_OBJECT, NULL);
    json = json_with(cx, json, "name", json_make(cx, VALUE_STRING, name));
    if (element.kind == LANE_NONE || element.is_struct)
        return json;
    return json_with(cx, json, "type", json_make(cx, VALUE_STRING, element_name(cx, element)));
}

// Appends the lanes of one value as they lie in memory.
static void append_lanes(Context *cx, Element element, Json *value, Json *list) {
    size_t given = value->kind == VALUE_LIST ? value->items.count : 0;
    size_t lanes = element.kind != LANE_NONE ? element_lanes(element) : given == 3 ? 4 : given;
    for (size_t i = 0; i < lanes || i == 0; i++)
        VECTOR_PUSH(cx, &list->items, given ? value->items.items[i % given] : value);
}

static Argument *array_of_values(Context *cx, const Argument *scalar, size_t steps) {
    Json *list = json_make(cx, VALUE_LIST, NULL);
    Json *values = json_member(scalar->json, "values"), *value = json_member(scalar->json, "value");
    if (!values && !value)
        context_fail(cx, scalar->json->location, "%sa batch needs its 'value' or 'values'",
                     argument_owner(cx, scalar));
    for (size_t i = 0; i < scalar->count; i++)
        append_lanes(cx, scalar->element, values ? values->items.items[i] : value, list);
    Json *json = start_argument(cx, scalar->name, scalar->element);
    json = json_with(cx, json, "count", json_make_integer(cx, (int64_t)steps));
    Argument *array = argument_parse(cx, json_with(cx, json, "fill", list), NULL);
    if (scalar->element.is_struct)
        argument_set_element(cx, array, scalar->element);
    return array;
}

static void append_uint(Context *cx, Launch *launch, const char *name, int64_t value) {
    while (launch_argument(launch, name))
        name = string_format(cx, "%s_", name);
    Json *json = start_argument(cx, name, element_find("uint"));
    Argument *argument =
        argument_parse(cx, json_with(cx, json, "value", json_make_integer(cx, value)), NULL);
    VECTOR_PUSH(cx, &launch->arguments, argument);
}

static Launch *apply_batch(Context *cx, const Launch *launch, const LaunchRule *rule,
                           const Target *target) {
    static const char *const size_names[] = {"size_x", "size_y", "size_z"};
    Launch *batch = copy_launch(cx, launch);
    FOR_EACH (argument, &batch->arguments)
        if (is_batched(rule, *argument))
            *argument = array_of_values(cx, *argument, launch->steps);
    append_uint(cx, batch, "launches", (int64_t)launch->steps);
    for (int d = 0; d < 3; d++)
        append_uint(cx, batch, size_names[d], launch->range.global[d]);

    const int64_t most = launch_batch_group(target);
    const int64_t group = launch_items(launch) < most ? launch_items(launch) : most;
    batch->range = (NdRange){.dimensions = 1, .global = {group, 1, 1}, .local = {group, 1, 1}};
    batch->kernel = rule->variant;
    batch->steps = 1;
    return batch;
}

// ---- Choosing the rule

// The kernel's batch if there is a sequence for it or nothing else, else its other rule, or NULL.
static const LaunchRule *choose_rule(Context *cx, const Launch *launch, const LaunchRules *rules) {
    const LaunchRule *single = launch_rule_find_rest(cx, rules, launch->kernel), *batch = NULL;
    FOR_EACH (rule, rules)
        if (rule->batched.count && strcmp(rule->kernel, launch->kernel) == 0)
            batch = rule;
    bool prefers_batch = batch && launch->steps > 1 && !batch_obstacle(cx, launch, batch);
    return single && !prefers_batch ? single : batch;
}

// Returns why the rule does not fit, or NULL.
static const char *change_range(Context *cx, const Launch *launch, const LaunchRule *rule,
                                NdRange *range) {
    return rule->batched.count ? batch_obstacle(cx, launch, rule)
                               : launch_rule_apply(cx, rule, range);
}

bool launch_fits(Context *cx, const Launch *launch, const LaunchRules *rules) {
    const LaunchRule *rule = choose_rule(cx, launch, rules);
    NdRange range = launch->range;
    return !rule || !change_range(cx, launch, rule, &range);
}

Launch *launch_apply(Context *cx, const Launch *launch, const LaunchRules *rules,
                     const Target *target, const char **obstacle) {
    const LaunchRule *rule = choose_rule(cx, launch, rules);
    NdRange range = launch->range;
    *obstacle = rule ? change_range(cx, launch, rule, &range) : NULL;
    if (*obstacle && strcmp(rule->variant, rule->kernel) == 0)
        context_fail(cx, launch->kernel_at, "the rewritten '%s' cannot be launched: %s",
                     rule->kernel, *obstacle);
    if (!rule || *obstacle)
        return copy_launch(cx, launch);
    return rule->batched.count ? apply_batch(cx, launch, rule, target)
                               : apply_rule(cx, launch, rule, range);
}

const Launch *launch_catch_up(Context *cx, const Launch *launch, const LaunchRules *rules) {
    const LaunchRule *rule = launch_rule_find(rules, launch->kernel);
    if (!rule || !rule->earlier)
        return launch;
    LaunchRule earlier = *rule->earlier;
    const char *obstacle = NULL;
    return launch_apply(cx, launch, &(LaunchRules){.items = &earlier, .count = 1}, NULL, &obstacle);
}
