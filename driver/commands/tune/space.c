// Sets up the knobs for one kernel, and the seeds: combinations that often win on such a device.
// A knob whose pass declines costs only a rewrite, so what is pruned here is what needs the launch
// or the device to tell.
#include "driver/commands/tune/space.h"

#include <inttypes.h>
#include <string.h>

#include "backend/launch/signature.h"
#include "frontend/frontend.h"

// Loops of up to this many trips are worth specializing for.
enum { SMALL_VALUE = 64 };

typedef struct Survey {
    Context *cx; // holds the space
    const Problem *problem;
    const TunedKernel *kernel;
    const DeviceInfo *device;
    const NdRange *range; // of the first launch
    Space space;
    bool ignores_group, has_small_bounds;
} Survey;

static TargetKind target_kind(const Survey *survey) {
    return survey->problem->request.settings.target->kind;
}

static Knob *open_knob(Survey *survey, KnobKind kind, double promise) {
    Knob *knob = &survey->space.knobs[kind];
    knob->promise = promise;
    return knob;
}

static void add_position(Survey *survey, Knob *knob, const char *step) {
    FOR_EACH (other, &knob->steps)
        if (strcmp(*other, step) == 0)
            return;
    if (knob->steps.count < MAX_POSITIONS)
        VECTOR_PUSH(survey->cx, &knob->steps, step);
}

static void add_switch(Survey *survey, KnobKind kind, const char *step, double promise) {
    add_position(survey, open_knob(survey, kind, promise), step);
}

// Positions for 2, 4, 8 and so on, up to `most` or to what the pass's key allows.
static void add_powers(Survey *survey, KnobKind kind, const char *pass, const char *key,
                       int64_t most, double promise) {
    Knob *knob = open_knob(survey, kind, promise);
    knob->is_ordered = true;
    for (const PassKey *known = pass_find(pass)->keys; known->name; known++) {
        if (strcmp(known->name, key) != 0)
            continue;
        for (int64_t value = 2; value <= most && value <= known->most; value *= 2)
            add_position(survey, knob,
                         string_format(survey->cx, "%s:%s=%" PRId64, pass, key, value));
        return;
    }
}

// ---- Argument values

static bool steers_a_loop(const Node *function, const char *parameter) {
    FOR_EACH_NODE (node, function) {
        if (node->kind != NODE_NAME || !name_is(node->name, parameter))
            continue;
        const Node *part = node;
        while (part != function && !node_is_loop(part->parent))
            part = part->parent;
        if (part != function && part != loop_body(part->parent))
            return true;
    }
    return false;
}

static bool is_same_in_every_launch(const Survey *survey, size_t index, int64_t value) {
    FOR_EACH (subject, &survey->kernel->subjects) {
        ArgumentHint hint = launch_hint(survey->cx, (*subject)->launch).arguments.items[index];
        if (!hint.has_value || hint.value != value)
            return false;
    }
    return true;
}

// From the fewest arguments to the most: small loop bounds, small values, all.
static void add_specializations(Survey *survey, Context *cx, const Node *function) {
    LaunchHint hint = launch_hint(cx, survey->kernel->subjects.items[0]->launch);
    Nodes parameters = function_parameters(cx, function);
    Text keys[3] = {{0}};
    for (size_t i = 0; i < parameters.count; i++) {
        const char *name = parameters.items[i]->name->text;
        int64_t value = hint.arguments.items[i].value;
        if (!is_same_in_every_launch(survey, i, value))
            continue;
        size_t first =
            value < -SMALL_VALUE || value > SMALL_VALUE ? 2 : !steers_a_loop(function, name);
        for (size_t set = first; set < LENGTH_OF(keys); set++)
            text_printf(cx, &keys[set], ":%s=%" PRId64, name, value);
    }
    Knob *knob = open_knob(survey, KNOB_SPECIALIZE, 1.1);
    for (size_t set = 0; set < LENGTH_OF(keys); set++)
        if (keys[set].length)
            add_position(survey, knob, string_format(survey->cx, "specialize%s", keys[set].bytes));
    survey->has_small_bounds = keys[0].length > 0;
}

static void read_kernel(Context *cx, void *data) {
    Survey *survey = data;
    const Subject *subject = survey->kernel->subjects.items[0];
    frontend_translate(cx, subject->file.options, subject_source(cx, subject));
    const Node *function = signature_find_kernel(cx, cx->unit, survey->kernel->name, 0);
    add_specializations(survey, cx, function);
    FOR_EACH_NODE (node, function)
        survey->space.has_floats |= node->type && type_is_floating(type_lane(node->type));
}

// ---- Launches

static const char *group_step(const Survey *survey, const char *pass, const int64_t size[3]) {
    Text step = {0};
    text_put(survey->cx, &step, pass);
    for (int d = 0; d < survey->range->dimensions; d++)
        text_printf(survey->cx, &step, ":%c=%" PRId64, "xyz"[d], size[d]);
    return step.bytes;
}

static void probe_group(Context *cx, void *data) {
    Survey *survey = data;
    const char *probe = string_format(cx, "wgsize:x=1@%s", survey->kernel->name);
    Rewrite rewrite = problem_rewrite(cx, survey->problem, probe);
    survey->ignores_group = rewrite.rules.count && rewrite.rules.items->any_local_size;
}

static void add_group_sizes(Survey *survey) {
    static const int64_t lines[][3] = {{128, 1, 1}, {512, 1, 1},  {64, 1, 1},
                                       {256, 1, 1}, {1024, 1, 1}, {32, 1, 1}};
    static const int64_t tiles[][3] = {{32, 4, 1},  {128, 1, 1}, {16, 16, 1}, {64, 4, 1},
                                       {32, 8, 1},  {16, 8, 1},  {256, 1, 1}, {8, 8, 1},
                                       {32, 16, 1}, {32, 1, 1}};
    bool is_line = survey->range->dimensions == 1;
    Knob *knob = open_knob(survey, KNOB_NEW_GROUP, 1.04);
    for (size_t i = 0; i < (is_line ? LENGTH_OF(lines) : LENGTH_OF(tiles)); i++) {
        const int64_t *size = is_line ? lines[i] : tiles[i];
        if ((size_t)(size[0] * size[1]) <= survey->device->group_items)
            add_position(survey, knob, group_step(survey, "wgsize", size));
    }
}

static void add_batch(Survey *survey) {
    Strings varied = {0};
    FOR_EACH (argument, &survey->kernel->subjects.items[0]->launch->arguments)
        if ((*argument)->is_sequence)
            VECTOR_PUSH(survey->cx, &varied, (*argument)->name);
    if (varied.count)
        add_switch(
            survey, KNOB_BATCH,
            string_format(survey->cx, "batch:vary=%s", string_join(survey->cx, &varied, "+")), 2);
}

static void add_relaunches(Survey *survey) {
    const int64_t *local = survey->range->local;
    attempt(survey->cx, probe_group, survey);
    if (survey->ignores_group)
        add_group_sizes(survey);
    else if (local[0])
        add_switch(survey, KNOB_FIX_GROUP, group_step(survey, "wgsize", local), 1.1);
    if (target_kind(survey) != TARGET_GPU && local[0])
        add_switch(survey, KNOB_SERIALIZE, group_step(survey, "serialize", local), 1.15);
    if (target_kind(survey) == TARGET_DSP) {
        add_switch(survey, KNOB_STAGE, "stage:buffers=2", 1.5);
        add_switch(survey, KNOB_STAGE, "stage:buffers=1", 1.5);
    }
    add_batch(survey);
}

static void add_knobs(Survey *survey) {
    static const struct {
        KnobKind kind;
        const char *step;
        double promise;
    } switches[] = {
        {KNOB_INLINE, "inline", 1.05},
        {KNOB_FOLD, "fold", 1.01},
        {KNOB_PRIVATIZE, "privatize", 1.3},
        {KNOB_PROMOTE, "promote", 1.3},
        {KNOB_UNROLL, "unroll", 1.2},
        {KNOB_SCALARIZE, "scalarize", 1.05},
        {KNOB_MINMAX, "minmax", 1.2},
        {KNOB_MAD, "mad", 1.02},
        {KNOB_PAD, "pad", 1.3},
        {KNOB_STRIDE, "coarsen:stride=1", 1.08},
        {KNOB_STRIDE, "coarsen:stride=0", 1.08},
    };
    for (size_t i = 0; i < LENGTH_OF(switches); i++)
        add_switch(survey, switches[i].kind, switches[i].step, switches[i].promise);
    const int64_t *global = survey->range->global;
    add_powers(survey, KNOB_WIDEN, "widen", "width", global[0], 1.25);
    add_powers(survey, KNOB_COARSEN_X, "coarsen", "x", global[0] < 16 ? global[0] : 16, 1.12);
    add_powers(survey, KNOB_COARSEN_Y, "coarsen", "y", global[1] < 16 ? global[1] : 16, 1.2);
    add_powers(survey, KNOB_COARSEN_Z, "coarsen", "z", global[2] < 8 ? global[2] : 8, 1.15);
    add_switch(survey, KNOB_PACK, "pack", 1.1);
    add_powers(survey, KNOB_UNROLL_AFTER, "unroll", "factor", 8, 1.08);
    if (survey->problem->request.settings.relaunch != RELAUNCH_NEVER)
        add_relaunches(survey);
}

// ---- Seeds

enum { STRIDE_OF_TARGET, STRIDE_ADJACENT, STRIDE_FAR }; // the positions of KNOB_STRIDE

// A merge, to follow the groundwork.
typedef struct Seed {
    int64_t width, x, y; // 0 for none
    size_t stride;
    bool is_serial;
} Seed;

static const Seed gpu_seeds[] = {
    {.width = 4},
    {0},
    {.width = 4, .y = 4},
    {.width = 16},
    {.x = 4},
    {.y = 4},
    {.width = 8, .y = 8},
    {.width = 8},
    {.width = 4, .y = 8},
    {.width = 2},
    {.x = 4, .stride = STRIDE_ADJACENT},
};

static const Seed cpu_seeds[] = {
    {.width = 16}, {.is_serial = true}, {.width = 16, .y = 4}, {.width = 8}, {0},
};

// To the last position if there are fewer.
static void turn(const Survey *survey, Choice *choice, KnobKind kind, size_t position) {
    size_t last = survey->space.knobs[kind].steps.count - 1;
    choice->positions[kind] = (uint8_t)(position < last ? position : last);
}

static void turn_to_factor(const Survey *survey, Choice *choice, KnobKind kind, int64_t factor) {
    size_t position = 0;
    while (factor >> (position + 1))
        position++;
    turn(survey, choice, kind, position);
}

// The passes that rarely hurt and often open the way for a merge.
static Choice groundwork(const Survey *survey) {
    static const KnobKind kinds[] = {KNOB_FIX_GROUP, KNOB_INLINE,  KNOB_FOLD,
                                     KNOB_PRIVATIZE, KNOB_PROMOTE, KNOB_UNROLL,
                                     KNOB_SCALARIZE, KNOB_MINMAX,  KNOB_PAD};
    Choice choice = {{0}};
    for (size_t i = 0; i < LENGTH_OF(kinds); i++)
        turn(survey, &choice, kinds[i], 1);
    turn(survey, &choice, KNOB_SPECIALIZE, survey->has_small_bounds);
    return choice;
}

static void add_seed(Survey *survey, const Seed *seed) {
    Choice choice = groundwork(survey);
    turn_to_factor(survey, &choice, KNOB_WIDEN, seed->width);
    turn_to_factor(survey, &choice, KNOB_COARSEN_X, seed->x);
    turn_to_factor(survey, &choice, KNOB_COARSEN_Y, seed->y);
    turn(survey, &choice, KNOB_STRIDE, seed->stride);
    turn(survey, &choice, KNOB_SERIALIZE, seed->is_serial);
    turn(survey, &choice, KNOB_STAGE, seed->is_serial);
    VECTOR_PUSH(survey->cx, &survey->space.seeds, choice);
}

// The merge that -O2 picks when it is shown the launch.
static void add_preset_seed(Context *cx, void *data) {
    Survey *survey = data;
    const Subject *subject = survey->kernel->subjects.items[0];
    RewriteRequest request =
        problem_request(cx, survey->problem, string_format(cx, "O2@%s", survey->kernel->name));
    VECTOR_PUSH(cx, &request.settings.hints, launch_hint(cx, subject->launch));
    Rewrite rewrite = rewrite_source(cx, &request, subject_source(cx, subject));
    Seed seed = {0};
    FOR_EACH (step, &rewrite.steps) {
        seed.is_serial |= step->pass == pass_find("serialize");
        if (step->pass == pass_find("widen"))
            seed.width = step_integer(step, "width");
        if (step->pass != pass_find("coarsen"))
            continue;
        seed.x = step_integer(step, "x");
        seed.y = step_integer(step, "y");
        if (step_text(step, "stride"))
            seed.stride = step_integer(step, "stride") == 1 ? STRIDE_ADJACENT : STRIDE_FAR;
    }
    add_seed(survey, &seed);
}

static void add_seeds(Survey *survey) {
    Choice batch = groundwork(survey);
    turn(survey, &batch, KNOB_BATCH, 1);
    if (batch.positions[KNOB_BATCH])
        VECTOR_PUSH(survey->cx, &survey->space.seeds, batch);
    attempt(survey->cx, add_preset_seed, survey);
    bool is_gpu = target_kind(survey) == TARGET_GPU;
    for (size_t i = 0; i < (is_gpu ? LENGTH_OF(gpu_seeds) : LENGTH_OF(cpu_seeds)); i++)
        add_seed(survey, is_gpu ? &gpu_seeds[i] : &cpu_seeds[i]);
}

Space space_create(const Problem *problem, const TunedKernel *kernel, const DeviceInfo *device) {
    Survey survey = {.cx = problem->job->cx,
                     .problem = problem,
                     .kernel = kernel,
                     .device = device,
                     .range = &kernel->subjects.items[0]->launch->range};
    for (KnobKind kind = 0; kind < KNOB_COUNT; kind++)
        add_position(&survey, &survey.space.knobs[kind], "");
    const char *error = attempt(survey.cx, read_kernel, &survey);
    if (error)
        context_fail(survey.cx, 0, "%s", error);
    add_knobs(&survey);
    add_seeds(&survey);
    return survey.space;
}

Strings space_steps(Context *cx, const Space *space, const Choice *choice) {
    static const char coarsen[] = "coarsen:";
    Strings steps = {0};
    for (KnobKind kind = 0; kind < KNOB_COUNT; kind++) {
        const char *step = space->knobs[kind].steps.items[choice->positions[kind]];
        // Several knobs set the keys of one coarsen step.
        bool follows_coarsen = steps.count && string_starts_with(VECTOR_LAST(&steps), coarsen);
        if (!*step || (kind == KNOB_STRIDE && !follows_coarsen))
            continue;
        if (follows_coarsen && string_starts_with(step, coarsen))
            VECTOR_LAST(&steps) =
                string_format(cx, "%s:%s", VECTOR_LAST(&steps), step + strlen(coarsen));
        else
            VECTOR_PUSH(cx, &steps, step);
    }
    return steps;
}
