// Fuzzes scripts, which hold pipelines and option lines. What is accepted must be accepted again
// once it has been written out.
#include <string.h>

#include "driver/options/script.h"
#include "tests/fuzz/target.h"

static void read_again(Context *cx, void *steps) {
    Steps again = {0};
    const char *spelled = pipeline_spell(cx, steps, ",");
    pipeline_parse(cx, &again, spelled, 0);
    if (strcmp(spelled, pipeline_spell(cx, &again, ",")) != 0)
        abort();
}

static void fuzz(Context *cx, Source *source) {
    Invocation *invocation = NEW(cx, Invocation);
    invocation->request.settings.target = target_find("gpu");
    script_parse(cx, invocation, source);
    script_spell(cx, &invocation->request);
    if (invocation->request.steps.count > 0 &&
        !context_try(cx, read_again, &invocation->request.steps))
        abort();
}
