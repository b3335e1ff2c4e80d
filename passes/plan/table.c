// The passes, in the order in which they run. To add one, write its file and give it a row.
#include "passes/plan/table.h"

#include "passes/plan/families/families.h"
#include "passes/plan/families/tile_sizes.h"
#include "passes/plan/pipeline.h"

// clang-format off
#define PASSES(ROW)                                                                                \
    ROW(fold, .phases = PHASE_LIGHT | PHASE_FIRST, .caution = {{"all", "0"}}, .promise = 1.01,     \
        .is_harmless = true)                                                                       \
    ROW(strength, .phases = PHASE_FIRST, .promise = 1.3, .is_harmless = true)                      \
    ROW(swap, .phases = PHASE_RESHAPE, .family = family_swap, .promise = 1.1)                      \
    ROW(spread, .phases = PHASE_RESHAPE, .family = family_spread, .advisor = &tile_advisor,        \
        .scaled = {"groups"})                                                                      \
    ROW(tile, .phases = PHASE_RESHAPE, .family = family_tile, .advisor = &tile_advisor,            \
        .scaled = {"width", "height", "depth"})                                                    \
    ROW(reduce, .phases = PHASE_RESHAPE, .family = family_reduce, .scaled = {"each", "run"})       \
    ROW(specialize, .phases = PHASE_CLEAN, .caution = {{"up-to", "64"}})                           \
    ROW(inline, .promise = 1.05, .is_harmless = true)                                              \
    ROW(privatize, .phases = PHASE_CLEAN, .caution = {{"spill", "0"}, {"barriers", "0"}},          \
        .promise = 1.3, .is_harmless = true)                                                       \
    ROW(promote, .phases = PHASE_CLEAN, .caution = {{"loads", "0"}, {"trips", "8"}},               \
        .promise = 1.3, .is_harmless = true)                                                       \
    ROW(unroll, .phases = PHASE_LIGHT | PHASE_GROUNDWORK, .caution = {{"short", "32"}},            \
        .is_wanted = groundwork_unrolls, .promise = 1.3, .is_harmless = true,                      \
        .scaled = {"factor"})                                                                      \
    ROW(scalarize, .promise = 1.05, .is_harmless = true)                                           \
    ROW(interior, .phases = PHASE_GROUNDWORK, .is_wanted = groundwork_peels_border,                \
        .promise = 1.3, .is_harmless = true)                                                       \
    ROW(minmax, .phases = PHASE_LIGHT | PHASE_CLEAN | PHASE_GROUNDWORK,                            \
        .caution = {{"fmin", "0"}}, .on_gpu = {"stores", "0"}, .elsewhere = {"narrow", "0"},       \
        .is_wanted = groundwork_unrolls, .promise = 1.2, .is_harmless = true)                      \
    ROW(mad, .promise = 1.02)                                                                      \
    ROW(pad, .phases = PHASE_LIGHT | PHASE_CLEAN, .caution = {{"gain", "20"}}, .promise = 1.3,     \
        .is_harmless = true)                                                                       \
    ROW(cull, .promise = 1.3)                                                                      \
    ROW(hoist, .promise = 1.2, .is_harmless = true)                                                \
    ROW(widen, .caution = {{"vectors", "1"}}, .family = family_merge, .promise = 1.25,             \
        .scaled = {"width"})                                                                       \
    ROW(coarsen, .promise = 1.18, .scaled = {"x", "y", "z"})                                       \
    ROW(serialize, .scaled = {"x"})                                                                \
    ROW(stage, .family = family_stage, .scaled = {"buffers"})                                      \
    ROW(pack, .caution = {{"partial", "0"}}, .on_gpu = {"loads", "2"},                             \
        .elsewhere = {"loads", "0"}, .promise = 1.15)                                              \
    ROW(preload, .promise = 1.3, .scaled = {"trips"})                                              \
    ROW(wgsize, .scaled = {"x", "y"})                                                              \
    ROW(batch, .promise = 0)
// clang-format on

#define DECLARE(name, ...) extern const Pass pass_##name;
#define DEFINE(name, ...) {.pass = &pass_##name, __VA_ARGS__},

PASSES(DECLARE)

static const PassRow rows[] = {PASSES(DEFINE)};

const PassRow *row_at(size_t index) {
    return index < LENGTH_OF(rows) ? &rows[index] : NULL;
}

const PassRow *row_find(const char *name) {
    size_t index = 0;
    while (row_at(index) && strcmp(rows[index].pass->name, name) != 0)
        index++;
    return row_at(index);
}

const Pass *pass_at(size_t index) {
    return row_at(index) ? rows[index].pass : NULL;
}

const Pass *pass_find(const char *name) {
    const PassRow *row = row_find(name);
    return row ? row->pass : NULL;
}

Step row_step(Context *cx, const PassRow *row, const Target *target) {
    const StepArgument by_target = target->kind == TARGET_GPU ? row->on_gpu : row->elsewhere;
    Step step = {.pass = row->pass};
    for (size_t i = 0; i < ROW_KEYS && row->caution[i].key; i++)
        VECTOR_PUSH(cx, &step.arguments, row->caution[i]);
    if (by_target.key)
        VECTOR_PUSH(cx, &step.arguments, by_target);
    VECTOR_PUSH(cx, &step.arguments, (StepArgument){"keep-macros", "1"});
    VECTOR_PUSH(cx, &step.arguments, (StepArgument){"extra-care", "1"});
    return step;
}
