#include "passes/preset/preset.h"

#include "passes/pipeline.h"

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

Steps preset_common_steps(Context *cx, const Settings *settings, const Step *preset) {
    (void)settings;
    static const char *const pipelines[] = {"", "fold,unroll,minmax,pad",
                                            "fold,specialize,privatize,promote,unroll,minmax,pad"};
    return steps_of(cx, pipelines[preset->preset[1] - '0'], preset, preset->function);
}

Steps preset_kernel_steps(Context *cx, const Settings *settings, const Step *preset,
                          const Node *kernel) {
    (void)settings;
    return steps_of(cx, "", preset, kernel->name->text);
}
