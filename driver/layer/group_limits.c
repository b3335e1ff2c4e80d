// The checks that clEnqueueNDRangeKernel() makes of a launch's sizes.
#include "driver/layer/group_limits.h"

void limits_read(Limits *limits, const Kernel *kernel, cl_device_id device) {
    size_t items = 0;
    next()->clGetKernelWorkGroupInfo(kernel->handle, device, CL_KERNEL_WORK_GROUP_SIZE,
                                     sizeof items, &items, NULL);
    next()->clGetKernelWorkGroupInfo(kernel->handle, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                     sizeof limits->required, limits->required, NULL);
    next()->clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof limits->sides,
                            limits->sides, NULL);
    limits->items = (int64_t)items;
}

static int64_t group_items(const NdRange *range) {
    return range->local[0] * range->local[1] * range->local[2];
}

bool limits_allow(const Limits *limits, const NdRange *range) {
    for (int d = 0; d < 3; d++) {
        const size_t local = (size_t)range->local[d];
        if (range->global[d] + range->offset[d] > INT32_MAX || local > limits->sides[d] ||
            (local && range->global[d] % range->local[d]) ||
            (limits->required[d] && local != limits->required[d]))
            return false;
    }
    return group_items(range) <= limits->items;
}

void limits_learn(Limits *limits, const NdRange *accepted) {
    if (group_items(accepted) > limits->items)
        limits->items = group_items(accepted);
}
