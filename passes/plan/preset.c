#include "passes/plan/preset.h"

#include <inttypes.h>

#include "passes/framework/pipeline.h"
#include "passes/plan/model.h"

static const struct {
    const char *pass, *key, *on_gpu, *elsewhere;
} thresholds[] = {{"fold", "all", "0", "0"},      {"unroll", "short", "32", "32"},
                  {"minmax", "fmin", "0", "0"},   {"minmax", "stores", "0", NULL},
                  {"pad", "gain", "20", "20"},    {"privatize", "spill", "0", "0"},
                  {"widen", "vectors", "1", "1"}, {"specialize", "up-to", "64", "64"},
                  {"pack", "partial", "0", "0"},  {"pack", "loads", "2", "0"},
                  {"promote", "loads", "0", "0"}, {"promote", "trips", "8", "8"}};

static Steps steps_of(Context *cx, const Settings *settings, const char *pipeline,
                      const Step *preset, const char *function) {
    Steps steps = {0};
    pipeline_parse(cx, &steps, pipeline, 0);
    FOR_EACH (step, &steps) {
        for (size_t i = 0; i < LENGTH_OF(thresholds); i++) {
            const char *value = settings->target->kind == TARGET_GPU ? thresholds[i].on_gpu
                                                                     : thresholds[i].elsewhere;
            if (value && strcmp(step->pass->name, thresholds[i].pass) == 0)
                VECTOR_PUSH(cx, &step->arguments, (StepArgument){thresholds[i].key, value});
        }
        VECTOR_PUSH(cx, &step->arguments, (StepArgument){"keep-macros", "1"});
        step->function = function;
        step->line = preset->line;
    }
    return steps;
}

static int level_of(const Step *preset) {
    return preset->preset[1] - '0';
}

Steps preset_common_steps(Context *cx, const Settings *settings, const Step *preset) {
    static const char *const pipelines[] = {"", "fold,unroll,minmax,pad",
                                            "fold,specialize,privatize,promote,pad,minmax"};
    return steps_of(cx, settings, pipelines[level_of(preset)], preset, preset->function);
}

// Unrolling lays open the loads that a merge can share. Without one it gains nothing on a GPU, and
// on a CPU it multiplies the values that the driver must keep across barriers.
static const char *spell_groundwork(const Features *features, const Settings *settings) {
    if (!features->observes_group)
        return model_wants_interior(features, settings) ? "unroll,interior,minmax"
                                                        : "unroll,minmax";
    return settings->relaunch == RELAUNCH_NEVER ? "" : "unroll,minmax";
}

static const char *spell_merge(Context *cx, const Features *features, const Settings *settings) {
    const MergeChoice choice = model_choose(features, settings);
    Text pipeline = {0};
    if (choice.fixes_group)
        text_put(cx, &pipeline, "wgsize,unroll,");
    if (choice.width > 1)
        text_printf(cx, &pipeline, "widen:width=%" PRId64 ",", choice.width);
    if (choice.copies_x > 1)
        text_printf(cx, &pipeline, "coarsen:x=%" PRId64 ":stride=%d,", choice.copies_x,
                    !choice.is_strided);
    if (choice.copies_y > 1)
        text_printf(cx, &pipeline, "coarsen:y=%" PRId64 "%s,", choice.copies_y,
                    choice.is_strided ? ":stride=0" : "");
    if (choice.serializes)
        text_put(cx, &pipeline,
                 settings->target->kind == TARGET_DSP ? "serialize,stage," : "serialize,");
    if (choice.packs)
        text_put(cx, &pipeline, "pack");
    return text_string(&pipeline);
}

Steps preset_kernel_steps(Context *cx, const Settings *settings, const Step *preset,
                          const Node *kernel, PresetStage stage) {
    if (level_of(preset) < 2)
        return (Steps){0};
    const Features features = features_of(cx, settings, kernel);
    const char *pipeline = stage == STAGE_GROUNDWORK ? spell_groundwork(&features, settings)
                                                     : spell_merge(cx, &features, settings);
    return steps_of(cx, settings, pipeline, preset, kernel->name->text);
}
