// One table names a rule's sizes for the writer and the reader.
#include "backend/report/rule_json.h"

#include <inttypes.h>
#include <string.h>

#include "backend/utf8.h"

typedef struct SizeMember {
    const char *key;
    size_t offset; // in a LaunchRule, of three sizes
    int64_t least, most;
    bool is_always_written;
} SizeMember;

static const SizeMember SIZE_MEMBERS[] = {
    {"global_divisor", offsetof(LaunchRule, global_divisor), 1, INT32_MAX, true},
    {"local_divisor", offsetof(LaunchRule, local_divisor), 1, INT32_MAX, true},
    {"source", offsetof(LaunchRule, source), 0, 2, false},
    {"global_remainder", offsetof(LaunchRule, global_remainder), 0, INT32_MAX, false},
    {"global_multiplier", offsetof(LaunchRule, global_multiplier), 1, INT32_MAX, false},
    {"required_local", offsetof(LaunchRule, required_local), 0, INT32_MAX, false},
};

static int64_t *sizes_of(const LaunchRule *rule, const SizeMember *member) {
    return (int64_t *)((char *)rule + member->offset);
}

// ---- Writing

static int append(json_t *object, const char *key, json_t *value) {
    const int failed =
        json_object_get(object, key) ? 0 : json_object_set_new(object, key, json_array());
    return failed | json_array_append_new(json_object_get(object, key), value);
}

json_t *rule_to_json(Context *cx, const LaunchRule *rule) {
    const LaunchRule identity = launch_rule_identity(rule->kernel);
    json_t *object = json_pack("{ss ss}", "kernel", utf8_string(cx, rule->kernel), "variant",
                               utf8_string(cx, rule->variant));
    int failed = 0;
    for (size_t i = 0; i < LENGTH_OF(SIZE_MEMBERS); i++) {
        const SizeMember *member = &SIZE_MEMBERS[i];
        const int64_t *sizes = sizes_of(rule, member);
        if (member->is_always_written ||
            memcmp(sizes, sizes_of(&identity, member), sizeof identity.source) != 0)
            failed |= json_object_set_new(object, member->key,
                                          json_pack("[III]", (json_int_t)sizes[0],
                                                    (json_int_t)sizes[1], (json_int_t)sizes[2]));
    }
    if (rule->any_local_size)
        failed |= json_object_set_new(object, "any_local_size", json_true());
    if (rule->group_limit)
        failed |= json_object_set_new(object, "group_limit", json_integer(rule->group_limit));
    if (rule->no_columns)
        failed |= json_object_set_new(object, "no_columns", json_true());
    FOR_EACH (growth, &rule->local_growth)
        failed |= append(object, "local_growth",
                         json_pack("{ss sI sI sI}", "name", utf8_string(cx, growth->name), "index",
                                   (json_int_t)growth->index, "period", (json_int_t)growth->period,
                                   "padding", (json_int_t)growth->padding));
    FOR_EACH (name, &rule->batched)
        failed |= append(object, "batched", json_string(utf8_string(cx, *name)));
    if (failed)
        json_decref(object);
    return failed ? NULL : object;
}

// ---- Reading

static bool is_within(json_int_t value, int64_t least, int64_t most) {
    return least <= value && value <= most;
}

static bool read_sizes(json_t *list, const SizeMember *member, LaunchRule *rule) {
    json_int_t sizes[3];
    if (json_unpack(list, "[III!]", &sizes[0], &sizes[1], &sizes[2]) != 0)
        return false;
    for (int d = 0; d < 3; d++) {
        if (!is_within(sizes[d], member->least, member->most))
            return false;
        sizes_of(rule, member)[d] = sizes[d];
    }
    return true;
}

static bool read_growths(Context *cx, const json_t *list, LaunchRule *rule) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name;
        json_int_t index, period, padding;
        if (json_unpack(json_array_get(list, i), "{ss sI sI sI}", "name", &name, "index", &index,
                        "period", &period, "padding", &padding) != 0 ||
            !is_within(index, 0, INT32_MAX) || !is_within(period, 1, INT32_MAX) ||
            !is_within(padding, 0, INT32_MAX))
            return false;
        VECTOR_PUSH(cx, &rule->local_growth, (LocalGrowth){name, (uint32_t)index, period, padding});
    }
    return !list || json_is_array(list);
}

static bool read_names(Context *cx, const json_t *list, Strings *names) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (!name)
            return false;
        VECTOR_PUSH(cx, names, name);
    }
    return !list || json_is_array(list);
}

static const char *find_contradiction(const LaunchRule *rule) {
    for (int d = 0; d < 3; d++) {
        if (rule->source[d] == rule->source[(d + 1) % 3])
            return "'source' must name each dimension once";
        if (!rule->required_local[d] != !rule->required_local[0])
            return "'required_local' must give all three sizes or none";
    }
    return NULL;
}

const char *rule_from_json(Context *cx, json_t *object, LaunchRule *rule) {
    LaunchRule read = launch_rule_identity(NULL);
    json_error_t error;
    int any_local_size = 0, no_columns = 0;
    json_int_t group_limit = 0;
    if (json_unpack_ex(object, &error, 0, "{ss ss s?b s?I s?b}", "kernel", &read.kernel, "variant",
                       &read.variant, "any_local_size", &any_local_size, "group_limit",
                       &group_limit, "no_columns", &no_columns) != 0)
        return string_duplicate(cx, error.text);
    if (group_limit < 0)
        return "'group_limit' must not be negative";
    read.any_local_size = any_local_size;
    read.group_limit = group_limit;
    read.no_columns = no_columns;
    for (size_t i = 0; i < LENGTH_OF(SIZE_MEMBERS); i++) {
        const SizeMember *member = &SIZE_MEMBERS[i];
        json_t *list = json_object_get(object, member->key);
        if (list && !read_sizes(list, member, &read))
            return string_format(cx, "'%s' must be three integers from %" PRId64 " to %" PRId64,
                                 member->key, member->least, member->most);
    }
    if (!read_growths(cx, json_object_get(object, "local_growth"), &read))
        return "'local_growth' must list a name, index, period and padding for each argument";
    if (!read_names(cx, json_object_get(object, "batched"), &read.batched))
        return "'batched' must be a list of names";
    *rule = launch_rule_copy(cx, &read);
    return find_contradiction(rule);
}
