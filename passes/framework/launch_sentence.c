// Puts a launch rule into words.
#include "passes/framework/launch_rule.h"

#include <inttypes.h>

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
        return is_one(rule->local_divisor) || !launch_rule_only_divides(rule)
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
    FOR_EACH (growth, &rule->local_growth) {
        text_printf(cx, &text, "; give %s %" PRId64 " more bytes", growth->name, growth->padding);
        if (growth->period < LOCAL_GROWTH_ONCE)
            text_printf(cx, &text, " for every %" PRId64 " or part thereof", growth->period);
    }
    return text_string(&text);
}
