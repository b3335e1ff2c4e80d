// How the host must launch a rewritten kernel, given how it launched the original.
#ifndef CLOPT_PASSES_FRAMEWORK_LAUNCH_RULE_H
#define CLOPT_PASSES_FRAMEWORK_LAUNCH_RULE_H

#include "frontend/support/text.h"
#include "passes/framework/target.h"

// A __local argument of n bytes now needs n + ceil(n / period) * padding.
typedef struct LocalGrowth {
    const char *name;
    uint32_t index;
    int64_t period, padding;
} LocalGrowth;

// A period that no local memory reaches, so that the padding is added once.
enum { LOCAL_GROWTH_ONCE = 1 << 20 };

typedef struct LaunchRule {
    const char *kernel;
    const char *variant; // the kernel to launch instead
    // The old sizes must be multiples of these, and are divided by them. The offset stays.
    int64_t global_divisor[3], local_divisor[3];
    // The kernel cannot tell its group, so any local size that divides the new global size will do.
    bool any_local_size;
    int64_t required_local[3]; // the old local size that the variant was made for; else all 0
    VECTOR(LocalGrowth) local_growth;
    // Of a batch: the scalars that became arrays, with a value for each launch. The variant runs as
    // one group of any size, and takes, after the old arguments, the number of launches and the
    // three old global sizes, each as a uint.
    Strings batched;
} LaunchRule;

typedef VECTOR(LaunchRule) LaunchRules;

// The rule under which `kernel` is launched as before.
LaunchRule launch_rule_identity(const char *kernel);

// The most work-items that a batch is launched with.
int64_t launch_batch_group(const Target *target);

// One sentence for people: "launch blur_opt with global size x / 4 ...".
const char *launch_rule_describe(Context *cx, const LaunchRule *rule);

#endif
