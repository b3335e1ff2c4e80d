// A host whose kernel was optimized during the build.  Usage: prebuilt PIXELS
#include <stdlib.h>

#include "brighten_launch.h"
#include "brighten_source.h"
#include "run.h"

int main(int argc, char **argv) {
    size_t pixels = argc > 1 ? strtoul(argv[1], NULL, 10) : 4096;
    // The sizes are the original kernel's. Where the fast one does not fit them, this names the
    // original.
    clopt_range range = brighten_launch(1, &pixels, NULL);
    return run_brighten(brighten_source, "", range.kernel, pixels, range.global[0],
                        clopt_range_local(&range));
}
