// Launch rules as values, and their application to a launch.
#include "passes/framework/launch_rule.h"

#include <inttypes.h>
#include <string.h>

#include "passes/framework/launch_range.h"

enum { BATCH_GROUP_ON_GPU = 256 };

// Other devices run a group's items one after another anyway, and pay for each at every barrier.
int64_t launch_batch_group(const Target *target) {
    return target->kind == TARGET_GPU ? BATCH_GROUP_ON_GPU : 1;
}

LaunchRule launch_rule_identity(const char *kernel) {
    return (LaunchRule){.kernel = kernel,
                        .variant = kernel,
                        .source = {0, 1, 2},
                        .global_divisor = {1, 1, 1},
                        .global_multiplier = {1, 1, 1},
                        .local_divisor = {1, 1, 1}};
}

LaunchRule launch_rule_copy(Context *cx, const LaunchRule *rule) {
    LaunchRule copy = *rule;
    copy.kernel = string_duplicate(cx, rule->kernel);
    copy.variant = string_duplicate(cx, rule->variant);
    memset(&copy.local_growth, 0, sizeof copy.local_growth);
    FOR_EACH (growth, &rule->local_growth) {
        VECTOR_PUSH(cx, &copy.local_growth, *growth);
        VECTOR_LAST(&copy.local_growth).name = string_duplicate(cx, growth->name);
    }
    copy.batched = (Strings){0};
    FOR_EACH (name, &rule->batched)
        VECTOR_PUSH(cx, &copy.batched, string_duplicate(cx, *name));
    if (rule->earlier) {
        LaunchRule *earlier = NEW(cx, LaunchRule);
        *earlier = launch_rule_copy(cx, rule->earlier);
        copy.earlier = earlier;
    }
    return copy;
}

const LaunchRule *launch_rule_find(const LaunchRules *rules, const char *kernel) {
    FOR_EACH (rule, rules)
        if (!rule->batched.count && strcmp(rule->kernel, kernel) == 0)
            return rule;
    return NULL;
}

// Both rules only divide, since no other replaces a kernel.
const LaunchRule *launch_rule_find_rest(Context *cx, const LaunchRules *rules, const char *kernel) {
    const LaunchRule *whole = launch_rule_find(rules, kernel);
    if (!whole || !whole->earlier)
        return whole;
    const LaunchRule *earlier = whole->earlier;
    LaunchRule *rest = NEW(cx, LaunchRule);
    *rest = *whole;
    rest->earlier = NULL;
    for (int d = 0; d < 3; d++) {
        rest->global_divisor[d] /= earlier->global_divisor[d];
        rest->local_divisor[d] /= earlier->local_divisor[d];
        rest->required_local[d] /= earlier->local_divisor[d];
    }
    memset(&rest->local_growth, 0, sizeof rest->local_growth);
    for (size_t i = earlier->local_growth.count; i < whole->local_growth.count; i++)
        VECTOR_PUSH(cx, &rest->local_growth, whole->local_growth.items[i]);
    return rest;
}

bool launch_rule_only_divides(const LaunchRule *rule) {
    for (int d = 0; d < 3; d++)
        if (rule->source[d] != d || rule->global_remainder[d] || rule->global_multiplier[d] != 1)
            return false;
    return true;
}

bool launch_rule_changes_launch(const LaunchRule *rule) {
    for (int d = 0; d < 3; d++)
        if (rule->global_divisor[d] != 1 || rule->required_local[d])
            return true;
    return !launch_rule_only_divides(rule) || rule->local_growth.count || rule->batched.count ||
           strcmp(rule->kernel, rule->variant) != 0;
}

bool launch_rule_excludes_columns(const LaunchRule *rule) {
    return rule->no_columns || rule->required_local[0] > 1;
}

bool launch_rule_is_listed(const LaunchRule *rule) {
    // An earlier release wrote such rules in place, which leaves no original to launch.
    if (rule->no_columns && strcmp(rule->kernel, rule->variant) != 0)
        return false;
    return launch_rule_only_divides(rule) && launch_rule_changes_launch(rule);
}

clopt_range_rule launch_rule_sizes(const LaunchRule *rule) {
    clopt_range_rule sizes = {.variant = rule->variant,
                              .any_local_size = rule->any_local_size,
                              .group_limit = (size_t)rule->group_limit,
                              .no_columns = rule->no_columns};
    for (int d = 0; d < 3; d++)
        sizes.sizes[d] = (clopt_size_rule){.source = (unsigned)rule->source[d],
                                           .divisor = (size_t)rule->global_divisor[d],
                                           .remainder = (size_t)rule->global_remainder[d],
                                           .multiplier = (size_t)rule->global_multiplier[d],
                                           .required_local = (size_t)rule->required_local[d],
                                           .local_divisor = (size_t)rule->local_divisor[d]};
    return sizes;
}

static const char *wrong_remainder(Context *cx, const char *kind, int64_t dimension, int64_t size,
                                   int64_t divisor, int64_t remainder) {
    const char *fault =
        remainder ? string_format(cx, "is not %" PRId64 " more than a", remainder) : "is no";
    return string_format(cx, "the %s size in %c, %" PRId64 ", %s multiple of %" PRId64, kind,
                         "xyz"[dimension], size, fault, divisor);
}

static const char *describe_misfit(Context *cx, const LaunchRule *rule, const NdRange *old, int d,
                                   clopt_misfit misfit) {
    const int64_t source = rule->source[d], global = old->global[source];
    const int64_t local = rule->required_local[d] ? rule->required_local[d] : old->local[d];
    switch (misfit) {
    case CLOPT_MISFIT_GLOBAL:
        return wrong_remainder(cx, "global", source, global, rule->global_divisor[d],
                               rule->global_remainder[d]);
    case CLOPT_MISFIT_REQUIRED_LOCAL:
        return string_format(cx, "the local size in %c is %" PRId64 ", not %" PRId64, "xyz"[d],
                             old -> local[d], local);
    case CLOPT_MISFIT_LOCAL:
        if (!local)
            return "the local size must be divided, and the launch leaves it to the driver";
        return wrong_remainder(cx, "local", d, local, rule->local_divisor[d], 0);
    case CLOPT_MISFIT_GROUPS:
        return wrong_remainder(cx, "global", source, global,
                               local / rule->local_divisor[d] * rule->global_divisor[d], 0);
    case CLOPT_MISFIT_DIMENSIONS:
        return string_format(cx, "the launch has no dimension %c", "xyz"[d]);
    case CLOPT_MISFIT_GROUP_LIMIT:
        return string_format(cx, "a group would have more than %" PRId64 " work-items",
                             rule->group_limit);
    case CLOPT_MISFIT_COLUMN:
        return "a group of several rows would be 1 wide";
    case CLOPT_MISFIT_TOO_LARGE:
        return string_format(cx, "the global size in %c would reach 2^31", "xyz"[d]);
    case CLOPT_FITS:
        break;
    }
    return NULL;
}

const char *launch_rule_apply(Context *cx, const LaunchRule *rule, NdRange *range) {
    const clopt_range_rule sizes = launch_rule_sizes(rule);
    clopt_range old = {0}, changed = {0};
    for (int d = 0; d < 3; d++) {
        old.global[d] = (size_t)range->global[d];
        old.local[d] = (size_t)range->local[d];
    }
    for (int d = 0; d < 3; d++) {
        const clopt_misfit misfit =
            clopt_size_apply(&old, (unsigned)range->dimensions, &sizes, (unsigned)d, &changed);
        if (misfit != CLOPT_FITS)
            return describe_misfit(cx, rule, range, d, misfit);
    }
    for (int d = 0; d < 3; d++) {
        range->global[d] = (int64_t)changed.global[d];
        range->local[d] = (int64_t)changed.local[d];
    }
    return NULL;
}

int64_t local_growth_apply(const LocalGrowth *growth, int64_t bytes) {
    return (int64_t)clopt_padded_bytes((size_t)bytes, (size_t)growth->period,
                                       (size_t)growth->padding);
}
