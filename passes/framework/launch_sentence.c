// Puts a launch rule into words, and reads those back.
#include "passes/framework/launch_rule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char NO_COLUMNS[] = "; a new group of several rows needs a width of 2 or more";

static bool is_one(const int64_t sizes[3]) {
    return sizes[0] == 1 && sizes[1] == 1 && sizes[2] == 1;
}

static const char *spell_sizes(Context *cx, const int64_t sizes[3]) {
    return string_format(cx, "(%" PRId64 ", %" PRId64 ", %" PRId64 ")", sizes[0], sizes[1],
                         sizes[2]);
}

static const char *describe_local_size(Context *cx, const LaunchRule *rule) {
    if (rule->required_local[0]) {
        int64_t now[3];
        for (int i = 0; i < 3; i++)
            now[i] = rule->required_local[i] / rule->local_divisor[i];
        if (rule->any_local_size)
            return string_format(cx, "a local size of %s, whatever it was", spell_sizes(cx, now));
        return is_one(rule->local_divisor)
                   ? string_format(cx, "a local size of %s", spell_sizes(cx, now))
                   : string_format(cx, "a local size of %s in place of %s", spell_sizes(cx, now),
                                   spell_sizes(cx, rule->required_local));
    }
    if (!is_one(rule->local_divisor))
        return string_format(cx, "the local size divided by %s",
                             spell_sizes(cx, rule->local_divisor));
    return rule->any_local_size ? "any local size that divides it" : "the same local size";
}

static const char *describe_batch(Context *cx, const LaunchRule *rule) {
    return string_format(
        cx,
        "launch %s once, as a single work-group, in place of many launches of %s: "
        "pass %s as arrays with a value for each launch, and after the old arguments "
        "the number of launches and the three old global sizes; they have no offset",
        rule->variant, rule->kernel, string_join(cx, &rule->batched, ", "));
}

// "ceil(y / 64) * 256".
static const char *spell_global_size(Context *cx, const LaunchRule *rule, int d) {
    const char *size = string_format(cx, "%c", "xyz"[rule->source[d]]);
    if (rule->global_divisor[d] > 1)
        size = string_format(cx,
                             rule->global_remainder[d] ? "ceil(%s / %" PRId64 ")" : "%s / %" PRId64,
                             size, rule->global_divisor[d]);
    if (rule->global_multiplier[d] > 1)
        size = string_format(cx, "%s * %" PRId64, size, rule->global_multiplier[d]);
    return size;
}

static const char *describe_global_size(Context *cx, const LaunchRule *rule) {
    if (!launch_rule_only_divides(rule))
        return string_format(cx, "a global size of (%s, %s, %s) in place of (x, y, z)",
                             spell_global_size(cx, rule, 0), spell_global_size(cx, rule, 1),
                             spell_global_size(cx, rule, 2));
    if (is_one(rule->global_divisor))
        return "the same global size";
    return string_format(cx, "the global size divided by %s",
                         spell_sizes(cx, rule->global_divisor));
}

static void describe_remainders(Context *cx, const LaunchRule *rule, Text *text) {
    const int64_t *remainder = rule->global_remainder;
    if (!remainder[0] && !remainder[1] && !remainder[2]) {
        text_put(cx, text,
                 is_one(rule->global_divisor) ? "" : "; the old sizes must divide evenly");
        return;
    }
    for (int d = 0; d < 3; d++)
        if (rule->global_divisor[d] > 1)
            text_printf(cx, text, "; %c %% %" PRId64 " must be %" PRId64, "xyz"[rule->source[d]],
                        rule -> global_divisor[d], remainder[d]);
}

const char *launch_rule_describe(Context *cx, const LaunchRule *rule) {
    if (rule->batched.count)
        return describe_batch(cx, rule);
    Text text = {0};
    text_printf(cx, &text, "launch %s with %s and %s", rule->variant,
                describe_global_size(cx, rule), describe_local_size(cx, rule));
    describe_remainders(cx, rule, &text);
    if (rule->group_limit)
        text_printf(cx, &text, "; a group may have at most %" PRId64 " work-items",
                    rule->group_limit);
    if (rule->no_columns)
        text_put(cx, &text, NO_COLUMNS);
    FOR_EACH (growth, &rule->local_growth) {
        text_printf(cx, &text, "; give %s %" PRId64 " more bytes", growth->name, growth->padding);
        if (growth->period < LOCAL_GROWTH_ONCE)
            text_printf(cx, &text, " for every %" PRId64 " or part thereof", growth->period);
    }
    return text_string(&text);
}

// ---- Reading ----
//
// The reader takes what it finds and skips the rest. Writing the result out again checks it.

// Moves past `words` if they come next.
static bool take(const char **at, const char *words) {
    const bool is_next = string_starts_with(*at, words);
    *at += is_next ? strlen(words) : 0;
    return is_next;
}

// Moves past the next `words`, if there are any.
static bool seek(const char **at, const char *words) {
    const char *found = strstr(*at, words);
    *at = found ? found + strlen(words) : *at;
    return found != NULL;
}

// One that is out of range is read as another, which fails the check.
static int64_t take_number(const char **at, int64_t least) {
    char *end = NULL;
    const long long number = strtoll(*at, &end, 10);
    *at = end;
    return number < least || number > INT32_MAX ? least : number;
}

static const char *take_name(Context *cx, const char **at) {
    const size_t length = strcspn(*at, " ,:");
    *at += length;
    return string_copy(cx, *at - length, length);
}

static void take_sizes(const char **at, int64_t sizes[3]) {
    for (int d = 0; d < 3; d++) {
        take(at, d == 0 ? "(" : ", ");
        sizes[d] = take_number(at, 1);
    }
    take(at, ")");
}

static void read_global_size(const char **at, LaunchRule *rule) {
    if (take(at, "the global size divided by "))
        take_sizes(at, rule->global_divisor);
    if (!take(at, "a global size of ("))
        return;
    for (int d = 0; d < 3; d++) {
        take(at, "ceil(");
        rule->source[d] = take(at, "x") ? 0 : take(at, "y") ? 1 : take(at, "z") ? 2 : d;
        if (take(at, " / "))
            rule->global_divisor[d] = take_number(at, 1);
        take(at, ")");
        if (take(at, " * "))
            rule->global_multiplier[d] = take_number(at, 1);
        take(at, ", ");
    }
}

static void read_local_size(const char **at, LaunchRule *rule) {
    rule->any_local_size = take(at, "any local size");
    if (take(at, "the local size divided by "))
        take_sizes(at, rule->local_divisor);
    if (!take(at, "a local size of "))
        return;
    int64_t now[3];
    take_sizes(at, now);
    memcpy(rule->required_local, now, sizeof now);
    rule->any_local_size = take(at, ", whatever it was");
    if (take(at, " in place of "))
        take_sizes(at, rule->required_local);
    for (int d = 0; d < 3; d++)
        rule->local_divisor[d] = (rule->required_local[d] + now[d] - 1) / now[d];
}

static void read_conditions(Context *cx, const char *at, LaunchRule *rule) {
    for (int d = 0; d < 3; d++)
        if (rule->global_divisor[d] > 1 && seek(&at, " must be "))
            rule->global_remainder[d] = take_number(&at, 0);
    if (seek(&at, "; a group may have at most "))
        rule->group_limit = take_number(&at, 1);
    rule->no_columns = seek(&at, NO_COLUMNS);
    while (seek(&at, "; give ")) {
        LocalGrowth growth = {.name = take_name(cx, &at), .period = LOCAL_GROWTH_ONCE};
        growth.padding = take_number(&at, 0);
        if (take(&at, " more bytes for every "))
            growth.period = take_number(&at, 1);
        VECTOR_PUSH(cx, &rule->local_growth, growth);
    }
}

bool launch_rule_read(Context *cx, const char *sentence, LaunchRule *rule) {
    const char *at = sentence;
    if (seek(&at, " in place of many launches of ")) {
        rule->kernel = take_name(cx, &at);
        for (bool has_more = take(&at, ": pass "); has_more; has_more = take(&at, ", "))
            VECTOR_PUSH(cx, &rule->batched, take_name(cx, &at));
    } else if (seek(&at, " with ")) {
        read_global_size(&at, rule);
        seek(&at, " and ");
        read_local_size(&at, rule);
        read_conditions(cx, at, rule);
    }
    return strcmp(launch_rule_describe(cx, rule), sentence) == 0;
}
