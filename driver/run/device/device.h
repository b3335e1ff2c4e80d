// Finds and opens an OpenCL device, and keeps track of what is made on it.
#ifndef CLOPT_DRIVER_RUN_DEVICE_DEVICE_H
#define CLOPT_DRIVER_RUN_DEVICE_DEVICE_H

#include <stdio.h>

#include "driver/run/device/opencl.h"
#include "frontend/support/text.h"
#include "passes/framework/target.h"

enum { DEVICE_NAME_SIZE = 128, DEFAULT_TIMEOUT_SECONDS = 60 };

// It holds no pointers, so that it can pass between processes.
typedef struct DeviceInfo {
    char name[DEVICE_NAME_SIZE], vendor[DEVICE_NAME_SIZE], platform[DEVICE_NAME_SIZE];
    char driver_version[DEVICE_NAME_SIZE];
    cl_device_type type;
    cl_uint compute_units;
    cl_ulong memory_bytes, local_bytes;
    size_t group_items;
} DeviceInfo;

typedef struct ListedDevice {
    cl_device_id id;
    DeviceInfo info;
} ListedDevice;

typedef VECTOR(ListedDevice) DeviceList;

// Fails if there is none, with a message that says what to install.
DeviceList device_list(Context *cx, const OpenCL *cl);
// Fails unless one matches; see device_open().
ListedDevice device_find(Context *cx, const OpenCL *cl, const char *spec);
ListedDevice device_describe(const OpenCL *cl, cl_device_id id);
// "cpu", "gpu" or "accelerator".
const char *device_kind(const DeviceInfo *info);
bool device_is_cpu(const DeviceInfo *info);
bool device_is_pocl(const DeviceInfo *info);
// The target whose model fits best.
const Target *device_target(const DeviceInfo *info);

typedef enum ResourceKind {
    RESOURCE_MEMORY,
    RESOURCE_SAMPLER,
    RESOURCE_PROGRAM,
    RESOURCE_KERNEL,
} ResourceKind;

typedef struct Resource Resource;

typedef struct Device {
    const OpenCL *cl;
    cl_device_id id;
    DeviceInfo info;
    cl_context context;
    cl_command_queue queue;
    Resource *resources; // the newest first
    bool has_refused;    // a failure was the device's or the driver's, not the input's

    double
        timeout;   // in seconds, for one launch or sequence; 0 before device_open() for the default
    bool is_stuck; // a launch outlasted that and still runs: nothing more can, and only _Exit() is
                   // safe
    // If set, it is called when a launch has taken a few seconds.
    void (*announce_wait)(void *listener, const char *label);
    void *listener;

    FILE *log;          // Oclgrind's, or NULL
    bool is_log_hidden; // the user has not asked for it
} Device;

// `spec` is "cpu", "gpu", an index, part of a name, or NULL for the first GPU, else the first
// device. `device` starts zeroed, and must be closed even if this fails.
void device_open(Context *cx, Device *device, const char *spec);
// The same, for a device that is known.
void device_attach(Context *cx, Device *device, const OpenCL *cl, const ListedDevice *chosen);
void device_close(Device *device);

// Fails unless `error` is CL_SUCCESS, with "DEVICE cannot ACTION: ERROR". Also fails if it is
// stuck.
void device_check(Context *cx, Device *device, cl_int error, const char *action, ...)
    PRINTF_LIKE(4);

// Both return when the transfer is done.
void device_read(Context *cx, Device *device, cl_mem buffer, size_t offset, size_t length,
                 void *bytes);
void device_write(Context *cx, Device *device, cl_mem buffer, size_t offset, size_t length,
                  const void *bytes);

// Takes over an object. It must be released before `cx` goes.
void device_own(Context *cx, Device *device, ResourceKind kind, void *object);
// Releases what was taken over since `device->resources` was `mark`.
void device_release(Device *device, const Resource *mark);

// How long a launch may take, under that timeout, before the user is told of the wait.
double device_quiet_seconds(double timeout);

// A steady clock, in seconds.
double clock_seconds(void);

#endif
