// clopt devices: lists what --device can choose.
#include <stdio.h>

#include "driver/cli/commands.h"
#include "driver/run/device/device.h"

void command_devices(Job *job) {
    job->status = STATUS_DEVICE;
    DeviceList devices = device_list(job->cx, opencl_load(job->cx));
    job->status = STATUS_DONE;
    for (size_t i = 0; i < devices.count; i++) {
        const DeviceInfo *info = &devices.items[i].info;
        printf("%zu  %s  %s\n", i, device_kind(info), info->name);
        printf("   %s; %u compute units, %.1f GiB, %.0f KiB of local memory, groups of up to %zu; "
               "--target %s\n",
               info->platform, info->compute_units, (double)info->memory_bytes / 0x1p30,
               (double)info->local_bytes / 0x1p10, info->group_items, device_target(info)->name);
    }
}
