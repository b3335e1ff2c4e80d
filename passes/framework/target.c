// The table of targets.
#include "passes/framework/target.h"

#include <string.h>

#include "passes/framework/machine.h"

static const Target targets[] = {
    {"gpu", "any GPU with banked local memory", TARGET_GPU, 32, 32, 32 << 10, 128,
     .machine = &machine_gpu},
    {"nvidia", "NVIDIA since Maxwell", TARGET_GPU, 32, 32, 48 << 10, 128, .machine = &machine_gpu},
    {"amd", "AMD GCN, RDNA and MI300", TARGET_GPU, 32, 32, 32 << 10, 128, .machine = &machine_gpu},
    {"intel", "Intel graphics", TARGET_GPU, 16, 16, 64 << 10, 128, .machine = &machine_gpu},
    {"mali", "Arm Mali, whose local memory is cached global memory", TARGET_GPU, 0, 16, 32 << 10,
     128, .machine = &machine_gpu},
    {"cpu", "a CPU with SIMD units, as under PoCL", TARGET_CPU, 0, 1, 32 << 10, 512,
     .machine = &machine_cpu},
    {"pocl5", "a CPU under PoCL 5 or 6, which may miscompile barriers", TARGET_CPU, 0, 1, 32 << 10,
     512, .machine = &machine_cpu, .has_fragile_barriers = true},
    {"dsp", "TI C66x: one work-item for each group, staged copies", TARGET_DSP, 0, 1, 128 << 10, 64,
     .machine = &machine_cpu},
};

const Target *target_at(size_t index) {
    return index < sizeof targets / sizeof *targets ? &targets[index] : NULL;
}

const Target *target_find(const char *name) {
    size_t index = 0;
    while (target_at(index) && strcmp(target_at(index)->name, name) != 0)
        index++;
    return target_at(index);
}
