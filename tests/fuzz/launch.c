// Fuzzes launch files: reading one, and writing it again.
#include "driver/run/launch/launch.h"
#include "tests/fuzz/target.h"

static void fuzz(Context *cx, Source *source) {
    const Launch *launch = launch_parse(cx, source);
    launch_hint(cx, launch);
    launch_spell(cx, launch, &launch->options, launch->source, "output.json");
}
