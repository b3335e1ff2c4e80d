// Lists the devices of every platform, and opens the one that the user means.
#include "driver/run/device/device.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "driver/run/device/oclgrind.h"

struct Resource {
    Resource *next;
    ResourceKind kind;
    void *object;
};

enum { MAX_PLATFORMS = 32, MAX_DEVICES = 64, QUIET_SECONDS = 5 };

static DeviceInfo describe(const OpenCL *cl, cl_platform_id platform, cl_device_id id) {
    DeviceInfo info = {0};
    cl->GetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info.platform - 1, info.platform, NULL);
    cl->GetDeviceInfo(id, CL_DEVICE_NAME, sizeof info.name - 1, info.name, NULL);
    cl->GetDeviceInfo(id, CL_DEVICE_VENDOR, sizeof info.vendor - 1, info.vendor, NULL);
    cl->GetDeviceInfo(id, CL_DRIVER_VERSION, sizeof info.driver_version - 1, info.driver_version,
                      NULL);
#define QUERY(key, member) cl->GetDeviceInfo(id, key, sizeof info.member, &info.member, NULL)
    QUERY(CL_DEVICE_TYPE, type);
    QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, compute_units);
    QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, memory_bytes);
    QUERY(CL_DEVICE_LOCAL_MEM_SIZE, local_bytes);
    QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE, group_items);
#undef QUERY
    return info;
}

DeviceList device_list(Context *cx, const OpenCL *cl) {
    DeviceList devices = {0};
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (cl->GetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[MAX_DEVICES];
        cl_uint count = 0;
        if (cl->GetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count) !=
            CL_SUCCESS)
            continue;
        for (cl_uint i = 0; i < count && i < MAX_DEVICES; i++)
            VECTOR_PUSH(cx, &devices, (ListedDevice){ids[i], describe(cl, platforms[p], ids[i])});
    }
    if (!devices.count)
        context_fail(
            cx, 0,
            "no OpenCL device was found; install your GPU's OpenCL driver or, for the CPU, "
            "PoCL (pocl-opencl-icd on Debian and Ubuntu)");
    return devices;
}

bool device_is_cpu(const DeviceInfo *info) {
    return info->type & CL_DEVICE_TYPE_CPU;
}

const char *device_kind(const DeviceInfo *info) {
    return device_is_cpu(info) ? "cpu" : info->type & CL_DEVICE_TYPE_GPU ? "gpu" : "accelerator";
}

static bool mentions(const char *text, const char *word) {
    for (; *text; text++) {
        size_t i = 0;
        while (word[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)word[i]))
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

bool device_is_pocl(const DeviceInfo *info) {
    return strcmp(info->platform, "Portable Computing Language") == 0;
}

const Target *device_target(const DeviceInfo *info) {
    static const char *const vendors[][2] = {
        {"NVIDIA", "nvidia"}, {"Advanced Micro", "amd"}, {"AMD", "amd"},
        {"Intel", "intel"},   {"ARM", "mali"},           {"Texas Instruments", "dsp"},
    };
    const long major = strtol(info->driver_version, NULL, 10);
    if (device_is_cpu(info))
        return target_find(device_is_pocl(info) && (major == 5 || major == 6) ? "pocl5" : "cpu");
    for (size_t i = 0; i < LENGTH_OF(vendors); i++)
        if (mentions(info->vendor, vendors[i][0]))
            return target_find(vendors[i][1]);
    return target_find("gpu");
}

static bool matches(const DeviceInfo *info, size_t index, const char *spec) {
    if (strcmp(spec, "cpu") == 0 || strcmp(spec, "gpu") == 0)
        return strcmp(spec, device_kind(info)) == 0;
    // A longer number is part of a name, such as 4090.
    if (*spec && strlen(spec) <= 2 && !spec[strspn(spec, "0123456789")])
        return strtoul(spec, NULL, 10) == index;
    return mentions(info->name, spec) || mentions(info->platform, spec) ||
           (device_is_pocl(info) && mentions("PoCL", spec));
}

static const ListedDevice *choose(Context *cx, const DeviceList *devices, const char *spec) {
    Strings names = {0};
    for (size_t i = 0; i < devices->count; i++) {
        const DeviceInfo *info = &devices->items[i].info;
        if (matches(info, i, spec ? spec : "gpu"))
            return &devices->items[i];
        const char *name = string_format(cx, "%zu: %s (%s)", i, info->name, device_kind(info));
        VECTOR_PUSH(cx, &names, name);
    }
    if (spec)
        context_fail(cx, 0, "no device matches '%s'; there is %s", spec,
                     string_join(cx, &names, ", "));
    return devices->items;
}

ListedDevice device_find(Context *cx, const OpenCL *cl, const char *spec) {
    const DeviceList devices = device_list(cx, cl);
    return *choose(cx, &devices, spec);
}

ListedDevice device_describe(const OpenCL *cl, cl_device_id id) {
    cl_platform_id platform = NULL;
    cl->GetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    return (ListedDevice){id, describe(cl, platform, id)};
}

void device_open(Context *cx, Device *device, const char *spec) {
    device->has_refused = true;
    const OpenCL *cl = opencl_load(cx);
    const ListedDevice chosen = device_find(cx, cl, spec);
    device_attach(cx, device, cl, &chosen);
}

void device_attach(Context *cx, Device *device, const OpenCL *cl, const ListedDevice *chosen) {
    if (device->timeout == 0)
        device->timeout = DEFAULT_TIMEOUT_SECONDS;
    device->cl = cl;
    device->id = chosen->id;
    device->info = chosen->info;
    if (device_is_oclgrind(&device->info))
        oclgrind_open_log(cx, device);

    cl_int error = CL_SUCCESS;
    device->context = device->cl->CreateContext(NULL, 1, &device->id, NULL, NULL, &error);
    device_check(cx, device, error, "create a context");
    device->queue = device->cl->CreateCommandQueue(device->context, device->id,
                                                   CL_QUEUE_PROFILING_ENABLE, &error);
    device_check(cx, device, error, "create a queue");
    device->has_refused = false;
}

void device_close(Device *device) {
    if (device->is_stuck)
        return;
    device_release(device, NULL);
    if (device->queue)
        device->cl->ReleaseCommandQueue(device->queue);
    if (device->context)
        device->cl->ReleaseContext(device->context);
    if (device->log)
        (void)fclose(device->log);
    device->log = NULL;
    device->queue = NULL;
    device->context = NULL;
}

void device_check(Context *cx, Device *device, cl_int error, const char *action, ...) {
    if (error == CL_SUCCESS && !device->is_stuck)
        return;
    va_list arguments;
    va_start(arguments, action);
    const char *what = string_format_list(cx, action, arguments);
    va_end(arguments);
    device->has_refused = true;
    context_fail(cx, 0, "%s cannot %s: %s", device->info.name, what,
                 device->is_stuck ? "an earlier launch has not ended" : opencl_error(cx, error));
}

void device_read(Context *cx, Device *device, cl_mem buffer, size_t offset, size_t length,
                 void *bytes) {
    cl_int error = device->is_stuck
                       ? CL_SUCCESS
                       : device->cl->EnqueueReadBuffer(device->queue, buffer, CL_TRUE, offset,
                                                       length, bytes, 0, NULL, NULL);
    device_check(cx, device, error, "read a buffer");
}

void device_write(Context *cx, Device *device, cl_mem buffer, size_t offset, size_t length,
                  const void *bytes) {
    cl_int error = device->is_stuck
                       ? CL_SUCCESS
                       : device->cl->EnqueueWriteBuffer(device->queue, buffer, CL_TRUE, offset,
                                                        length, bytes, 0, NULL, NULL);
    device_check(cx, device, error, "fill a buffer");
}

void device_own(Context *cx, Device *device, ResourceKind kind, void *object) {
    Resource *resource = NEW(cx, Resource);
    *resource = (Resource){device->resources, kind, object};
    device->resources = resource;
}

void device_release(Device *device, const Resource *mark) {
    if (device->is_stuck)
        return;
    if (device->queue)
        device->cl->Finish(device->queue);
    for (; device->resources != mark; device->resources = device->resources->next) {
        void *object = device->resources->object;
        switch (device->resources->kind) {
        case RESOURCE_MEMORY:
            device->cl->ReleaseMemObject(object);
            break;
        case RESOURCE_SAMPLER:
            device->cl->ReleaseSampler(object);
            break;
        case RESOURCE_PROGRAM:
            device->cl->ReleaseProgram(object);
            break;
        case RESOURCE_KERNEL:
            device->cl->ReleaseKernel(object);
            break;
        }
    }
}

double device_quiet_seconds(double timeout) {
    return timeout > 0 && timeout / 2 < QUIET_SECONDS ? timeout / 2 : QUIET_SECONDS;
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
