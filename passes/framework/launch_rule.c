// Puts a launch rule into words.
#include "passes/framework/launch_rule.h"

#include <inttypes.h>

enum { BATCH_GROUP_ON_GPU = 256 };

// Other devices run a group's items one after another anyway, and pay for each at every barrier.
int64_t launch_batch_group(const Target *target) {
    return target->kind == TARGET_GPU ? BATCH_GROUP_ON_GPU : 1;
}

LaunchRule launch_rule_identity(const char *kernel) {
    return (LaunchRule){kernel, kernel, .global_divisor = {1, 1, 1}, .local_divisor = {1, 1, 1}};
}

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

const char *launch_rule_describe(Context *cx, const LaunchRule *rule) {
    if (rule->batched.count)
        return describe_batch(cx, rule);
    Text text = {0};
    text_printf(cx, &text, "launch %s with ", rule->variant);
    if (is_one(rule->global_divisor))
        text_put(cx, &text, "the same global size");
    else
        text_printf(cx, &text, "the global size divided by %s",
                    spell_sizes(cx, rule->global_divisor));
    text_printf(cx, &text, " and %s", describe_local_size(cx, rule));
    if (!is_one(rule->global_divisor))
        text_put(cx, &text, "; the old sizes must divide evenly");
    FOR_EACH (growth, &rule->local_growth) {
        text_printf(cx, &text, "; give %s %" PRId64 " more bytes", growth->name, growth->padding);
        if (growth->period < LOCAL_GROWTH_ONCE)
            text_printf(cx, &text, " for every %" PRId64 " or part thereof", growth->period);
    }
    return text_string(&text);
}
