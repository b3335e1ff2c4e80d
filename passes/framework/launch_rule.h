// How the host must launch a rewritten kernel, given how it launched the original. A rule keeps the
// number of dimensions and the offset, and depends on the old sizes alone.
#ifndef CLOPT_PASSES_FRAMEWORK_LAUNCH_RULE_H
#define CLOPT_PASSES_FRAMEWORK_LAUNCH_RULE_H

#include "frontend/support/text.h"
#include "passes/framework/target.h"

typedef struct NdRange {
    int dimensions;
    int64_t global[3]; // 1 past `dimensions`
    int64_t local[3];  // likewise; all 0 if the driver picks
    int64_t offset[3];
} NdRange;

// A __local argument of n bytes now needs n + ceil(n / period) * padding.
typedef struct LocalGrowth {
    const char *name;
    uint32_t index;
    int64_t period, padding;
} LocalGrowth;

// A period that no local memory reaches, so that the padding is added once.
enum { LOCAL_GROWTH_ONCE = 1 << 20 };

// Start from launch_rule_identity(). The arrays go by the dimensions of the new launch.
typedef struct LaunchRule {
    const char *kernel;
    const char *variant; // the kernel to launch instead
    // The new global size is ceil(old / global_divisor) * global_multiplier, where `old` is the old
    // one along `source`, and old % global_divisor must equal global_remainder.
    int64_t source[3], global_divisor[3], global_remainder[3], global_multiplier[3];
    // The new local size is the old one, or else the required one, divided by this.
    int64_t local_divisor[3];
    // The kernel cannot tell its old group. So any local size that divides the new global size will
    // do, and a required one may take the place of whichever the host had.
    bool any_local_size;
    int64_t required_local[3]; // the old local size that the variant was made for; else all 0
    int64_t group_limit;       // the most work-items in a group of the new launch; 0 for no limit
    bool no_columns;           // a new group of several rows must be at least 2 wide
    VECTOR(LocalGrowth) local_growth;
    // Of a batch: the scalars that became arrays, with a value for each launch. The variant runs as
    // one group of any size, and takes, after the old arguments, the number of launches and the
    // three old global sizes, each as a uint.
    Strings batched;
    // What this rule includes of an earlier run, which had replaced the kernel already; or NULL.
    const struct LaunchRule *earlier;
} LaunchRule;

typedef VECTOR(LaunchRule) LaunchRules;

// The rule under which `kernel` is launched as before.
LaunchRule launch_rule_identity(const char *kernel);
// A copy that shares nothing with the rule, and lives in `cx`.
LaunchRule launch_rule_copy(Context *cx, const LaunchRule *rule);
// The rule for single launches of a kernel, as opposed to a batch; or NULL.
const LaunchRule *launch_rule_find(const LaunchRules *rules, const char *kernel);
// The same, for a host that runs the input as it stands, and so follows `earlier` already.
const LaunchRule *launch_rule_find_rest(Context *cx, const LaunchRules *rules, const char *kernel);

// Whether each new global size is the old one, divided without a remainder.
bool launch_rule_only_divides(const LaunchRule *rule);
// Whether a host must do something else than before, besides keeping to the group limit.
bool launch_rule_changes_launch(const LaunchRule *rule);
// Whether no group that is 1 wide and has several rows may be launched by it.
bool launch_rule_excludes_columns(const LaunchRule *rule);
// Whether to tell it to hosts that can only divide sizes. They launch the original otherwise.
bool launch_rule_is_listed(const LaunchRule *rule);

// Changes the sizes into the variant's and returns NULL, or leaves them and says why they do not
// fit. Not for a batch.
const char *launch_rule_apply(Context *cx, const LaunchRule *rule, NdRange *range);
// The same in the terms of launch_range.h, which holds the arithmetic.
struct clopt_range_rule launch_rule_sizes(const LaunchRule *rule);
int64_t local_growth_apply(const LocalGrowth *growth, int64_t bytes);

// The most work-items that a batch is launched with.
int64_t launch_batch_group(const Target *target);

// One sentence for people: "launch blur_opt with the global size divided by (4, 1, 1) ...".
const char *launch_rule_describe(Context *cx, const LaunchRule *rule);
// Reads such a sentence into an identity rule that names the kernel and its variant. The sentence
// does not tell the indices of `local_growth`. False unless it is just what the result would give.
bool launch_rule_read(Context *cx, const char *sentence, LaunchRule *rule);

#endif
