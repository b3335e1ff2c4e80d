// Runs a pipeline over the functions of the main file, and assembles the result.
#ifndef CLOPT_PASSES_FRAMEWORK_RUNNER_H
#define CLOPT_PASSES_FRAMEWORK_RUNNER_H

#include "frontend/support/map.h"
#include "passes/framework/note.h"
#include "passes/framework/pass.h"
#include "passes/framework/pins/pins.h"

typedef struct Runner Runner;

// What the passes that reshape a kernel leave for the last step to do.
typedef struct Reshaping {
    bool is_begun;
    bool is_replayed; // the rule is not for the host, but to be played under the host's launch
    bool has_blocks;
    BlockLaunch blocks;
    Nodes tests; // in which get_global_size() is the host's
} Reshaping;

// What the passes have made of a function. A pass that is undone leaves it as it was.
typedef struct Outcome {
    bool is_changed;
    bool needs_note; // a second run would rewrite it again, were it not told
    Strings passes;  // that changed it, each once; those of earlier runs too
    bool has_rule;
    LaunchRule rule;
    bool awaits_rule; // the changes are to be withdrawn unless they lead to a new launch
    Reshaping reshaping;
    int64_t group_limit;     // 0 for none
    Nodes added;             // helpers and kernels
    LaunchRules added_rules; // of those kernels
} Outcome;

// Where PoCL may not bear a kernel as it was written.
typedef enum Oddity {
    ODDITY_NONE,
    ODDITY_AMONG_BARRIERS,
    ODDITY_BESIDE_LOCALS, // and so among barriers too
} Oddity;

typedef struct FunctionState {
    Runner *runner;
    Node *function;
    Node *pristine;             // a copy from before the first pass
    const char *obstacle;       // why no pass may touch it, or NULL
    Nodes fenced;               // its largest parts between `// clopt off` and `// clopt on`
    Steps merges;               // that wait for the last of their kind
    Map names;                  // that it was given by pass_fresh_name(), each with its next number
    VECTOR(Name *) given_names; // the same, in order
    Oddity oddity;
    // Of an operand that any step could make poison of, and of one that a step could by revealing
    // an argument; 0 if there is none.
    uint32_t risky_line, argument_line;
    void *survey;     // the upkeep's, while the function and those around it stay as they are
    bool is_on_trial; // what is done now may be rolled back
    const Note *note; // that an earlier run has left above it, or NULL
    Outcome outcome;
    VECTOR(Diagnostic) warnings; // of the pass that is running
} FunctionState;

// What the layers above do around each pass.
typedef struct Upkeep {
    void (*before)(PassRun *run);
    // If the pass has changed the function. Returns NULL, or why the change must be undone.
    const char *(*after)(PassRun *run);
    // For the unit at the start, and for a function whose change stands.
    void (*settle)(Context *cx, Node *root);
} Upkeep;

struct Runner {
    Context *cx;
    const Settings *settings;
    Pins *pins;
    const Upkeep *upkeep;
    VECTOR(FunctionState) functions; // helpers, then kernels
    LaunchRules recalled_rules;      // of the variants that an earlier run has added
    size_t starved;                  // functions that steps had to skip for lack of memory
    bool knows_risks;                // each function has its `risky_line`
    Remarks remarks;
    Steps steps; // what has run
    // Called after each step that changed something, if it is set.
    void (*observe)(Runner *runner, const Step *step);
    void *observer;
};

// `cx` holds a typed unit.
Runner *runner_create(Context *cx, const Settings *settings, const Upkeep *upkeep);

// Takes in the notes of earlier runs. Call it once, with all the steps that are to run.
void runner_recall(Runner *runner, const Steps *steps);
// Whether an earlier run has put a kernel that needs another launch in this one's place.
bool runner_was_replaced(const FunctionState *state);

// These take passes, not presets. `only` is the one function to run on, or NULL for all. The second
// runs one of the steps, and returns whether it changed anything.
void runner_run(Runner *runner, const Steps *steps, FunctionState *only);
bool runner_run_step(Runner *runner, const Steps *steps, size_t index, FunctionState *only);
// Whether the function lies in the step's scope.
bool runner_reaches(const FunctionState *state, const Step *step);
// For a step that has run and made no remark: its function or line may be mistyped.
void runner_warn_of_idle_scope(Runner *runner, const Step *step);

typedef struct Checkpoint {
    EditMark edits;
    Outcome outcome;
    size_t names, remarks, steps, diagnostics;
    bool was_on_trial;
} Checkpoint;

// Takes back all that is done in between, in which no other function may change. Trials nest.
Checkpoint runner_begin_trial(FunctionState *state);
void runner_roll_back(FunctionState *state, const Checkpoint *checkpoint);

typedef struct Refusal {
    const Step *step; // NULL if all were taken
    Remarks declines; // of that step
} Refusal;

// Runs the steps on one kernel. If a pass for kernels declines, nothing is left of any of them.
Refusal runner_try(FunctionState *state, const Steps *steps);

// Gives each reshaped kernel its final form. Call it once, after the last step.
void runner_finish(Runner *runner);

// Drops the surveys that an edit of the function may have outdated.
void runner_outdate(FunctionState *state);

// Why no step may run on the function now, or NULL. Once memory is short, that stays its obstacle.
const char *runner_find_obstacle(FunctionState *state);

// Takes back all that was done to a function, and turns its remarks into declines.
void runner_withdraw(FunctionState *state, const char *reason);

// Whether a kernel that needs another launch is added beside its original, and does not replace it.
bool runner_keeps_original(const FunctionState *state);

typedef struct Assembly {
    bool is_changed;
    LaunchRules rules;
    Map notes;          // from a FUNCTION to the text of its note
    Map outdated_notes; // from a FUNCTION to the Extent of the note that this replaces
} Assembly;

// Edits the unit into its final form: the first `kept` functions as rewritten and the rest as they
// were, and each kernel with a new launch beside its original. No pass may run on that form, so
// undo these edits before going on.
Assembly runner_assemble(Runner *runner, size_t kept);

// Runs one step on one function, as a transaction. Returns whether it changed the function.
bool transaction_run(FunctionState *state, const Step *step);
// Turns the function's applied remarks, from the given one on, into declines.
void transaction_retract(FunctionState *state, size_t first_remark, PinObstacle why);

#endif
