// Builds a kernel with the device's own compiler.
#ifndef CLOPT_DRIVER_RUN_DEVICE_BUILD_H
#define CLOPT_DRIVER_RUN_DEVICE_BUILD_H

#include "driver/run/device/device.h"
#include "frontend/options.h"

typedef struct KernelFile {
    const char *label; // for messages: "the original"
    const char *path;  // its folder is searched for includes
    Text text;
    const BuildOptions *options;
} KernelFile;

// Fails with the compiler's log.
cl_kernel device_build(Context *cx, Device *device, const KernelFile *file, const char *kernel);

#endif
