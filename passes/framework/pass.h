// What a pass is, and what it may ask of the framework.
//
// A pass runs on one function at a time, callees first. Afterwards the framework types the function
// again, tidies what changed, and works out which macros must be pinned. If any of that fails, it
// undoes the pass on that function and turns its remarks into declines.
#ifndef CLOPT_PASSES_FRAMEWORK_PASS_H
#define CLOPT_PASSES_FRAMEWORK_PASS_H

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "frontend/sema/form.h"
#include "frontend/sema/sema.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "frontend/tree/operator.h"
#include "passes/framework/annotation.h"
#include "passes/framework/launch_rule.h"
#include "passes/framework/remark.h"
#include "passes/framework/settings.h"

typedef struct PassRun PassRun;

typedef enum KeyKind {
    KEY_INTEGER,      // from `least` to `most`
    KEY_POWER_OF_TWO, // likewise
    KEY_TEXT,
    KEY_ANY_NAME, // stands for every other key; `name` is a placeholder for the help
} KeyKind;

typedef struct PassKey {
    const char *name;
    const char *summary;
    KeyKind kind;
    int64_t least, most;
    int64_t default_value; // 0 leaves the choice to the pass
} PassKey;

typedef enum PassFlag {
    PASS_KERNELS_ONLY = 1 << 0,
    PASS_MERGES = 1 << 1,         // all such steps of a pipeline run as one, where the last stands
    PASS_KEEPS_BRANCHES = 1 << 2, // a driver's optimizer is left with the same tests and loops
    PASS_REVEALS_ARGUMENTS = 1 << 3, // it makes constants of the kernel's arguments
} PassFlag;

enum { PASS_MAX_KEYS = 8 };

typedef struct Pass {
    const char *name;
    const char *summary;
    void (*run)(PassRun *run);
    unsigned flags;              // PassFlag bits
    PassKey keys[PASS_MAX_KEYS]; // up to the first without a name
} Pass;

typedef struct StepArgument {
    const char *key, *value;
} StepArgument;

// One entry of a pipeline: PASS[:key=value]...[@KERNEL][@LINE].
typedef struct Step {
    const Pass *pass;   // NULL for a preset
    const char *preset; // "O0", "O1" or "O2"; NULL for a pass
    VECTOR(StepArgument) arguments;
    const char *function; // or NULL for all
    uint32_t line;        // or 0 for all
    Location location;
} Step;

typedef VECTOR(Step) Steps;

struct PassRun {
    Context *cx;
    const Settings *settings;
    Node *function;
    const Step *step;
    Steps merged;           // for PASS_MERGES: the steps that make up the plan, `step` last
    const LaunchHint *hint; // of the function, if a launch file names it; else NULL
    struct FunctionState *state;
    const void *advisor; // the planner's, of a type that the pass declares; NULL if it has none
};

int64_t step_integer(const Step *step, const char *key);
// NULL if the key was left out.
const char *step_text(const Step *step, const char *key);
// Whether only a KEY_ANY_NAME stands for the key.
bool step_key_is_free(const Step *step, const char *key);
// keep-macros=1, which every pass takes: write out no macro for the sake of a part of it, and pin
// only what the options settle.
bool step_keeps_macros(const Step *step);
// extra-care=1, likewise: write nothing that a driver is even suspected of getting wrong.
bool step_takes_extra_care(const Step *step);

// Whether the pass should look at a candidate at all. Not if it is off the step's line or in a
// fallback; nor if any of it is fenced off, which gets a remark.
bool pass_selects(PassRun *run, const Node *candidate);
// The same question without the line and without a remark, for edits along the way.
bool pass_may_edit(const PassRun *run, const Node *node);

// Returns the remark, which stays valid until the next one.
Remark *pass_applied(PassRun *run, const Node *at, const char *format, ...) PRINTF_LIKE(3);
// These return false, so that a check can end in `return pass_declined(...)`. The second is for
// what an option may allow, and ends the message with "; FLAG would allow it" unless that is NULL.
bool pass_declined(PassRun *run, const Node *at, const char *format, ...) PRINTF_LIKE(3);
bool pass_needs_flag(PassRun *run, const Node *at, const char *flag, const char *format, ...)
    PRINTF_LIKE(4);
// A decline for code that the pass is not meant for. Only those who named the pass hear of it.
Remark *pass_skipped(PassRun *run, const Node *at, const char *format, ...) PRINTF_LIKE(3);
// For a rewrite that was asked for by name, though the target is expected to lose by it.
void pass_warn(PassRun *run, const Node *at, const char *format, ...) PRINTF_LIKE(3);

// For a rewrite that the pass would make again on its own output. The function gets a comment by
// which a later run knows it. Fallbacks, merges and new launches have one anyway.
void pass_leave_note(PassRun *run);

// Binds and types the function again. Call it between editing and analysing.
void pass_refresh(PassRun *run);

// `stem`, or `stem` with a number: a name that no source of the unit spells and that the function
// has not been given before.
Name *pass_fresh_name(PassRun *run, const char *stem);

// Whether this function's launch may be divided. pass_require_relaunch() also declines if not,
// saying that `what` needs it.
bool pass_may_relaunch(const PassRun *run);
bool pass_require_relaunch(PassRun *run, const Node *at, const char *what);
// The kernel's rule, to be changed by a pass that has changed the launch. It starts as the
// identity, and holds what earlier passes did. The framework renames the kernel and states the
// rule.
LaunchRule *pass_change_launch(PassRun *run);
// The rule so far; NULL while the launch is the original's.
const LaunchRule *pass_launch_rule(const PassRun *run);

// States, as a condition of the rule, that a group of the final launch has at most so many items.
void pass_limit_group(PassRun *run, int64_t items);

// Reshaping gives a kernel the launch that it would like. That becomes the rule under --relaunch,
// and is otherwise played under the host's launch, so a pass need not know which it is. The pass
// must have shown that the original's results do not depend on how its work-items are grouped.
bool pass_may_reshape(const PassRun *run);
bool pass_require_reshape(PassRun *run, const Node *at, const char *what);
// Such a kernel has no local memory, but may have generic pointers. Declines at an access by one.
bool pass_require_spaces(PassRun *run);

// The global sizes along x and `dimension` are now exchanged. The offsets are not.
void pass_launch_swapped(PassRun *run, int dimension);

typedef struct BlockLaunch {
    int64_t block[3]; // how many old work-items a group stands for, along each dimension
    int64_t repeat;   // how many groups there are for each block, along x
    int64_t items;    // in a group
} BlockLaunch;

// The kernel now wants ceil(old size / block) groups of (items, 1, 1) along each dimension, times
// `repeat` along x; 0 stands for 1. From here on get_global_size() gives the old size, and the
// kernel requires its group size. No pass may reshape it again.
void pass_launch_in_blocks(PassRun *run, BlockLaunch blocks);
bool pass_has_blocks(const PassRun *run);
// The global size that the kernel had before it was launched in blocks, as a size_t.
Node *pass_original_size(PassRun *run, int dimension);
// The reshaped kernel is right only if `test` holds; else the original body runs for each old
// work-item. It is evaluated on entry, after the tests before it, and may name the parameters,
// pass_original_size() and get_global_offset().
void pass_require(PassRun *run, Node *test);

// A pass edits no function but its own; it may add a changed copy of a helper instead.
// These add a function to the unit, before the current one (a helper for it) or after it (a kernel
// with a launch rule of its own). Returns it, typed.
Node *pass_add_helper(PassRun *run, Node *function);
Node *pass_add_kernel(PassRun *run, Node *function, const LaunchRule *rule);

#endif
