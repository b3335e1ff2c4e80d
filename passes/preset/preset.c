#include "passes/preset/preset.h"

#include <inttypes.h>

#include "passes/pipeline.h"
#include "passes/preset/model.h"

static Steps steps_of(Context *cx, const char *pipeline, const Step *preset, const char *function) {
    Steps steps = {0};
    pipeline_parse(cx, &steps, pipeline, 0);
    FOR_EACH (step, &steps) {
        step->preset = preset->preset;
        step->function = function;
        step->line = preset->line;
    }
    return steps;
}

static int level_of(const Step *preset) {
    return preset->preset[1] - '0';
}

Steps preset_common_steps(Context *cx, const Step *preset) {
    static const char *const pipelines[] = {"", "fold,unroll,minmax,pad",
                                            "fold,specialize,privatize,promote,pad,unroll,minmax"};
    return steps_of(cx, pipelines[level_of(preset)], preset, preset->function);
}

static void spell_merge(Context *cx, const MergeChoice *choice, Text *pipeline) {
    if (choice->fixes_group)
        text_put(cx, pipeline, "wgsize,unroll,");
    if (choice->width > 1)
        text_printf(cx, pipeline, "widen:width=%" PRId64 ",", choice->width);
    if (choice->copies_x > 1 || choice->copies_y > 1)
        text_printf(cx, pipeline, "coarsen:x=%" PRId64 ":y=%" PRId64 ":stride=%d,",
                    choice->copies_x, choice->copies_y, !choice->is_strided);
    if (choice->serializes)
        text_put(cx, pipeline, "serialize,");
}

Steps preset_kernel_steps(Context *cx, const Settings *settings, const Step *preset,
                          const Node *kernel) {
    if (level_of(preset) < 2)
        return (Steps){0};
    const Features features = features_of(cx, settings, kernel);
    const MergeChoice choice = model_choose(&features, settings);
    Text pipeline = {0};
    spell_merge(cx, &choice, &pipeline);
    if (settings->target->kind == TARGET_DSP)
        text_put(cx, &pipeline, "stage");
    return steps_of(cx, text_string(&pipeline), preset, kernel->name->text);
}
