// Reads capture.json.
#include "driver/plan/captured.h"

#include <math.h>

#include "driver/session/folder.h"

// Of a kernel's time. A launch that stands for less would only slow the search.
#define LEAST_LAUNCH_SHARE 0.02

static Strings read_launches(Context *cx, const char *folder, const Json *kernel) {
    const Json *saved = index_list(cx, kernel, "saved");
    double total = 0, heaviest = 0;
    FOR_EACH (launch, &saved->items)
        total += index_number(cx, *launch, "seconds");
    Strings paths = {0};
    FOR_EACH (launch, &saved->items) {
        const double seconds = index_number(cx, *launch, "seconds");
        if (seconds < LEAST_LAUNCH_SHARE * total)
            continue;
        const char *path = folder_path(cx, folder, index_file(cx, *launch, "file"));
        VECTOR_PUSH(cx, &paths, path);
        if (seconds > heaviest) {
            heaviest = seconds;
            VECTOR_LAST(&paths) = paths.items[0];
            paths.items[0] = path;
        }
    }
    return paths;
}

static CapturedKernel read_kernel(Context *cx, const char *folder, const Json *entry) {
    CapturedKernel kernel = {.name = index_string(cx, entry, "name"),
                             .options = index_string(cx, entry, "options"),
                             .device = index_string(cx, entry, "device"),
                             .seconds = fmax(index_number(cx, entry, "seconds"), 0),
                             .launches = read_launches(cx, folder, entry)};
    if (kernel.launches.count)
        kernel.source = index_file(cx, entry, "source");
    else
        kernel.note = index_string(cx, entry, "reason");
    return kernel;
}

Captured captured_read(Context *cx, const char *folder) {
    const Json *index = folder_read_index(cx, folder, &capture_kind);
    const double program =
        index_number(cx, index, "wall_seconds") - index_number(cx, index, "clopt_seconds");
    Captured captured = {.folder = folder,
                         .other_seconds = fmax(program - index_number(cx, index, "kernel_seconds"),
                                               index_number(cx, index, "transfer_seconds"))};
    FOR_EACH (entry, &index_list(cx, index, "kernels")->items) {
        const CapturedKernel kernel = read_kernel(cx, folder, *entry);
        VECTOR_PUSH(cx, &captured.kernels, kernel);
    }
    return captured;
}

double captured_expected_seconds(const CapturedKernel *kernel) {
    return kernel->note ? kernel->seconds : kernel->seconds / kernel->speedup;
}
