// Sets up the knobs for one kernel, and the seeds: combinations that often win on such a device.
// A knob whose pass declines costs only a rewrite, so what is pruned here is what needs the launch
// or the device to tell.
#include "driver/tune/space.h"

#include <inttypes.h>
#include <string.h>

#include "driver/run/launch/signature.h"
#include "frontend/frontend.h"

// Loops of up to this many trips are worth specializing for.
enum { SMALL_VALUE = 64 };
enum { LARGEST_FACTOR = 16 };

typedef struct SpaceBuilder {
    Context *cx; // holds the space
    const Problem *problem;
    const TunedKernel *kernel;
    const DeviceInfo *device;
    const NdRange *range; // of the first launch
    Space space;
    bool ignores_group, has_small_bounds;
} SpaceBuilder;

static TargetKind target_kind(const SpaceBuilder *builder) {
    return builder->problem->request.settings.target->kind;
}

static void add_position(SpaceBuilder *builder, KnobKind kind, const char *step) {
    Strings *steps = &builder->space.knobs[kind].steps;
    FOR_EACH (other, steps)
        if (strcmp(*other, step) == 0)
            return;
    if (steps->count < MAX_POSITIONS)
        VECTOR_PUSH(builder->cx, steps, step);
}

// Positions for 2, 4, 8 and so on, up to `most` or to what the pass's key allows.
static void add_powers(SpaceBuilder *builder, KnobKind kind, const char *pass, const char *key,
                       int64_t most) {
    builder->space.knobs[kind].is_ordered = true;
    const PassKey *known = pass_find(pass)->keys;
    while (strcmp(known->name, key) != 0)
        known++;
    for (int64_t value = 2; value <= most && value <= known->most; value *= 2)
        add_position(builder, kind, string_format(builder->cx, "%s:%s=%" PRId64, pass, key, value));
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

static bool is_same_in_every_launch(const SpaceBuilder *builder, size_t index, int64_t value) {
    FOR_EACH (testbed, &builder->kernel->testbeds) {
        ArgumentHint hint = launch_hint(builder->cx, (*testbed)->launch).arguments.items[index];
        if (!hint.has_value || hint.value != value)
            return false;
    }
    return true;
}

// From the fewest arguments to the most: small loop bounds, small values, all.
static void add_specializations(SpaceBuilder *builder, Context *cx, const Node *function) {
    LaunchHint hint = launch_hint(cx, builder->kernel->testbeds.items[0]->launch);
    Nodes parameters = function_parameters(cx, function);
    Text keys[3] = {{0}};
    for (size_t i = 0; i < parameters.count; i++) {
        const char *name = parameters.items[i]->name->text;
        int64_t value = hint.arguments.items[i].value;
        if (!is_same_in_every_launch(builder, i, value))
            continue;
        size_t first =
            value < -SMALL_VALUE || value > SMALL_VALUE ? 2 : !steers_a_loop(function, name);
        for (size_t set = first; set < LENGTH_OF(keys); set++)
            text_printf(cx, &keys[set], ":%s=%" PRId64, name, value);
    }
    for (size_t set = 0; set < LENGTH_OF(keys); set++)
        if (keys[set].length)
            add_position(builder, KNOB_SPECIALIZE,
                         string_format(builder->cx, "specialize%s", keys[set].bytes));
    builder->has_small_bounds = keys[0].length > 0;
}

static void read_kernel(Context *cx, void *data) {
    SpaceBuilder *builder = data;
    const Testbed *testbed = builder->kernel->testbeds.items[0];
    frontend_translate(cx, testbed->file.options, testbed_source(cx, testbed));
    const Node *function = signature_find_kernel(cx, cx->unit, builder->kernel->name, 0);
    add_specializations(builder, cx, function);
    FOR_EACH_NODE (node, function)
        builder->space.has_floats |= node->type && type_is_floating(type_lane(node->type));
}

// ---- Launches

static const char *group_step(const SpaceBuilder *builder, const char *pass,
                              const int64_t size[3]) {
    Text step = {0};
    text_put(builder->cx, &step, pass);
    for (int d = 0; d < builder->range->dimensions; d++)
        text_printf(builder->cx, &step, ":%c=%" PRId64, "xyz"[d], size[d]);
    return step.bytes;
}

static void probe_group(Context *cx, void *data) {
    SpaceBuilder *builder = data;
    const char *probe = string_format(cx, "wgsize:x=1@%s", builder->kernel->name);
    Rewrite rewrite = problem_rewrite(cx, builder->problem, probe);
    builder->ignores_group = rewrite.rules.count && rewrite.rules.items->any_local_size;
}

static void add_group_sizes(SpaceBuilder *builder) {
    static const int64_t lines[][3] = {{128, 1, 1}, {512, 1, 1},  {64, 1, 1},
                                       {256, 1, 1}, {1024, 1, 1}, {32, 1, 1}};
    static const int64_t tiles[][3] = {{32, 4, 1},  {128, 1, 1}, {16, 16, 1}, {64, 4, 1},
                                       {32, 8, 1},  {16, 8, 1},  {256, 1, 1}, {8, 8, 1},
                                       {32, 16, 1}, {32, 1, 1}};
    bool is_line = builder->range->dimensions == 1;
    for (size_t i = 0; i < (is_line ? LENGTH_OF(lines) : LENGTH_OF(tiles)); i++) {
        const int64_t *size = is_line ? lines[i] : tiles[i];
        if ((size_t)(size[0] * size[1]) <= builder->device->group_items)
            add_position(builder, KNOB_NEW_GROUP, group_step(builder, "wgsize", size));
    }
}

// A kernel that cannot tell its group may also be given long rows.
static void add_serial_groups(SpaceBuilder *builder) {
    static const int64_t lengths[] = {256, 64, 16};
    const NdRange *range = builder->range;
    if (range->local[0])
        add_position(builder, KNOB_SERIALIZE, group_step(builder, "serialize", range->local));
    for (size_t i = 0; builder->ignores_group && i < LENGTH_OF(lengths); i++)
        if (range->global[0] % lengths[i] == 0)
            add_position(builder, KNOB_SERIALIZE,
                         group_step(builder, "serialize", (int64_t[]){lengths[i], 1, 1}));
}

static void add_batch(SpaceBuilder *builder) {
    Strings varied = {0};
    FOR_EACH (argument, &builder->kernel->testbeds.items[0]->launch->arguments)
        if ((*argument)->is_sequence)
            VECTOR_PUSH(builder->cx, &varied, (*argument)->name);
    if (varied.count)
        add_position(
            builder, KNOB_BATCH,
            string_format(builder->cx, "batch:vary=%s", string_join(builder->cx, &varied, "+")));
}

static void add_relaunches(SpaceBuilder *builder) {
    const int64_t *local = builder->range->local;
    job_attempt(builder->problem->job, probe_group, builder);
    if (builder->ignores_group)
        add_group_sizes(builder);
    else if (local[0])
        add_position(builder, KNOB_FIX_GROUP, group_step(builder, "wgsize", local));
    if (target_kind(builder) != TARGET_GPU)
        add_serial_groups(builder);
    if (target_kind(builder) == TARGET_DSP) {
        add_position(builder, KNOB_STAGE, "stage:buffers=2");
        add_position(builder, KNOB_STAGE, "stage:buffers=1");
    }
    add_batch(builder);
}

// ---- Passes

// How each pass is searched. One that is not listed gets a spare knob, which turns it on and off.
static const struct {
    const char *pass;
    double promise;
    KnobKind kind;
    bool is_switch;     // on or off, with no keys
    bool is_groundwork; // it rarely hurts, and often opens the way for a merge
} roles[] = {
    {"specialize", 1.1, KNOB_SPECIALIZE, false, false},
    {"wgsize", 1.1, KNOB_FIX_GROUP, false, true},
    {"inline", 1.05, KNOB_INLINE, true, true},
    {"fold", 1.01, KNOB_FOLD, true, true},
    {"privatize", 1.3, KNOB_PRIVATIZE, true, true},
    {"promote", 1.3, KNOB_PROMOTE, true, true},
    {"unroll", 1.3, KNOB_UNROLL, true, true},
    {"scalarize", 1.05, KNOB_SCALARIZE, true, true},
    {"interior", 1.3, KNOB_INTERIOR, true, true},
    {"minmax", 1.2, KNOB_MINMAX, true, true},
    {"mad", 1.02, KNOB_MAD, true, false},
    {"pad", 1.3, KNOB_PAD, true, true},
    {"widen", 1.25, KNOB_WIDEN, false, false},
    {"coarsen", 1.12, KNOB_COARSEN_X, false, false},
    {"coarsen", 1.2, KNOB_COARSEN_Y, false, false},
    {"coarsen", 1.15, KNOB_COARSEN_Z, false, false},
    {"coarsen", 1.08, KNOB_STRIDE, false, false},
    {"serialize", 1.15, KNOB_SERIALIZE, false, false},
    {"stage", 1.5, KNOB_STAGE, false, false},
    {"pack", 1.15, KNOB_PACK, true, false},
    {"unroll", 1.08, KNOB_UNROLL_AFTER, false, false},
    {"wgsize", 1.04, KNOB_NEW_GROUP, false, false},
    {"batch", 2, KNOB_BATCH, false, false},
};

static void add_switches(SpaceBuilder *builder) {
    static const double spare_promise = 1.1;
    KnobKind spare = KNOB_SPARE;
    for (size_t index = 0; pass_at(index); index++) {
        const char *pass = pass_at(index)->name;
        bool has_role = false;
        for (size_t i = 0; i < LENGTH_OF(roles); i++) {
            if (strcmp(roles[i].pass, pass) != 0)
                continue;
            has_role = true;
            builder->space.knobs[roles[i].kind].promise = roles[i].promise;
            if (roles[i].is_switch)
                add_position(builder, roles[i].kind, pass);
        }
        if (!has_role && spare < KNOB_SPARE + SPARE_KNOBS) {
            builder->space.knobs[spare].promise = spare_promise;
            add_position(builder, spare++, pass);
        }
    }
}

static void add_knobs(SpaceBuilder *builder) {
    add_switches(builder);
    add_powers(builder, KNOB_WIDEN, "widen", "width", LARGEST_FACTOR);
    for (int d = 0; d < builder->range->dimensions; d++)
        add_powers(builder, (KnobKind)(KNOB_COARSEN_X + d), "coarsen", (char[]){"xyz"[d], 0},
                   LARGEST_FACTOR);
    add_position(builder, KNOB_STRIDE, "coarsen:stride=1");
    add_position(builder, KNOB_STRIDE, "coarsen:stride=0");
    add_powers(builder, KNOB_UNROLL_AFTER, "unroll", "factor", LARGEST_FACTOR / 2);
    if (builder->problem->request.settings.relaunch != RELAUNCH_NEVER)
        add_relaunches(builder);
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
    {.width = 16}, {.is_serial = true},  {.width = 16, .y = 4},
    {.width = 8},  {.width = 8, .x = 4}, {0},
};

// To the last position if there are fewer.
static void turn(const SpaceBuilder *builder, Choice *choice, KnobKind kind, size_t position) {
    size_t last = builder->space.knobs[kind].steps.count - 1;
    choice->positions[kind] = (uint8_t)(position < last ? position : last);
}

static void turn_to_factor(const SpaceBuilder *builder, Choice *choice, KnobKind kind,
                           int64_t factor) {
    size_t position = 0;
    while (factor >> (position + 1))
        position++;
    turn(builder, choice, kind, position);
}

static Choice groundwork(const SpaceBuilder *builder) {
    Choice choice = {{0}};
    for (size_t i = 0; i < LENGTH_OF(roles); i++)
        turn(builder, &choice, roles[i].kind, roles[i].is_groundwork);
    turn(builder, &choice, KNOB_SPECIALIZE, builder->has_small_bounds);
    return choice;
}

static void add_seed(SpaceBuilder *builder, const Seed *seed) {
    Choice choice = groundwork(builder);
    turn_to_factor(builder, &choice, KNOB_WIDEN, seed->width);
    turn_to_factor(builder, &choice, KNOB_COARSEN_X, seed->x);
    turn_to_factor(builder, &choice, KNOB_COARSEN_Y, seed->y);
    turn(builder, &choice, KNOB_STRIDE, seed->stride);
    turn(builder, &choice, KNOB_SERIALIZE, seed->is_serial);
    turn(builder, &choice, KNOB_STAGE, seed->is_serial);
    VECTOR_PUSH(builder->cx, &builder->space.seeds, choice);
}

// The merge that -O2 picks when it is shown the launch.
static void add_preset_seed(Context *cx, void *data) {
    SpaceBuilder *builder = data;
    const Testbed *testbed = builder->kernel->testbeds.items[0];
    RewriteRequest request =
        problem_request(cx, builder->problem, string_format(cx, "O2@%s", builder->kernel->name));
    VECTOR_PUSH(cx, &request.settings.hints, launch_hint(cx, testbed->launch));
    Rewrite rewrite = rewrite_source(cx, &request, testbed_source(cx, testbed));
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
    add_seed(builder, &seed);
}

static void add_seeds(SpaceBuilder *builder) {
    job_attempt(builder->problem->job, add_preset_seed, builder);
    Choice batch = groundwork(builder);
    turn(builder, &batch, KNOB_BATCH, 1);
    if (batch.positions[KNOB_BATCH])
        VECTOR_PUSH(builder->cx, &builder->space.seeds, batch);

    bool is_gpu = target_kind(builder) == TARGET_GPU;
    for (size_t i = 0; i < (is_gpu ? LENGTH_OF(gpu_seeds) : LENGTH_OF(cpu_seeds)); i++)
        add_seed(builder, is_gpu ? &gpu_seeds[i] : &cpu_seeds[i]);
}

Space space_create(const Problem *problem, const TunedKernel *kernel, const DeviceInfo *device) {
    SpaceBuilder builder = {.cx = problem->job->cx,
                            .problem = problem,
                            .kernel = kernel,
                            .device = device,
                            .range = &kernel->testbeds.items[0]->launch->range};
    for (KnobKind kind = 0; kind < KNOB_COUNT; kind++)
        add_position(&builder, kind, "");
    const char *error = job_attempt(problem->job, read_kernel, &builder);
    if (error)
        context_fail(builder.cx, 0, "%s", error);
    add_knobs(&builder);
    add_seeds(&builder);
    return builder.space;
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
