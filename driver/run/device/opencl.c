// Opens the OpenCL loader and names its errors.
#include "driver/run/device/opencl.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <string.h>

#include "frontend/support/text.h"

static const char *const loaders[] = {
    "libOpenCL.so.1",
    "libOpenCL.so",
    "/System/Library/Frameworks/OpenCL.framework/OpenCL",
};

static void look_up(Context *cx, void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    if (!address)
        context_fail(cx, 0, "the OpenCL loader lacks %s; clopt needs OpenCL 1.2 or later", name);
    memcpy(function, &address, sizeof address);
}

// The library is never closed: drivers keep threads that would outlive their code. Its functions
// are looked up as a linked program's are, so those of a preloaded one, such as Oclgrind, come
// first.
const OpenCL *opencl_load(Context *cx) {
    bool is_open = false;
    for (size_t i = 0; !is_open && i < LENGTH_OF(loaders); i++)
        is_open = dlopen(loaders[i], RTLD_NOW | RTLD_GLOBAL) != NULL;
    void *library = dlopen(NULL, RTLD_NOW);
    if (!is_open && !dlsym(library, "clGetPlatformIDs"))
        context_fail(
            cx, 0,
            "running kernels needs the OpenCL loader, %s, which cannot be opened; on Debian "
            "or Ubuntu, install ocl-icd-libopencl1 and a driver, such as pocl-opencl-icd "
            "for the CPU",
            loaders[0]);
    OpenCL *cl = NEW(cx, OpenCL);
#define LOOK_UP(name) look_up(cx, library, "cl" #name, &cl->name);
    OPENCL_FUNCTIONS(LOOK_UP)
#undef LOOK_UP
    return cl;
}

// Under cl_khr_icd, every object starts with a pointer to its driver's functions.
const OpenCL *opencl_of_device(Context *cx, cl_device_id device) {
    const cl_icd_dispatch *table = *(const cl_icd_dispatch *const *)device;
    OpenCL *cl = NEW(cx, OpenCL);
#define TAKE(name) cl->name = table->cl##name;
    OPENCL_FUNCTIONS(TAKE)
#undef TAKE
    return cl;
}

#define ERROR(name, hint)                                                                          \
    { name, #name hint }

static const struct {
    cl_int code;
    const char *text;
} errors[] = {
    ERROR(CL_DEVICE_NOT_AVAILABLE, ""),
    ERROR(CL_COMPILER_NOT_AVAILABLE, ""),
    ERROR(CL_MEM_OBJECT_ALLOCATION_FAILURE, " (the device's memory is full)"),
    ERROR(
        CL_OUT_OF_RESOURCES,
        " (too many registers or too much local memory for the group, or an access out of bounds)"),
    ERROR(CL_OUT_OF_HOST_MEMORY, ""),
    ERROR(CL_IMAGE_FORMAT_NOT_SUPPORTED, ""),
    ERROR(CL_BUILD_PROGRAM_FAILURE, ""),
    ERROR(CL_INVALID_VALUE, ""),
    ERROR(CL_INVALID_COMMAND_QUEUE, " (often after an access out of bounds)"),
    ERROR(CL_INVALID_MEM_OBJECT, ""),
    ERROR(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, ""),
    ERROR(CL_INVALID_IMAGE_SIZE, ""),
    ERROR(CL_INVALID_SAMPLER, ""),
    ERROR(CL_INVALID_BUILD_OPTIONS, ""),
    ERROR(CL_INVALID_KERNEL_NAME, " (the source has no such kernel)"),
    ERROR(CL_INVALID_ARG_INDEX, " (the kernel takes fewer arguments)"),
    ERROR(CL_INVALID_ARG_VALUE, ""),
    ERROR(CL_INVALID_ARG_SIZE, " (the kernel takes another type)"),
    ERROR(CL_INVALID_KERNEL_ARGS, " (the kernel takes more arguments)"),
    ERROR(CL_INVALID_WORK_GROUP_SIZE,
          " (the local size is too large, does not divide the global size, or is not the one that "
          "the kernel requires)"),
    ERROR(CL_INVALID_WORK_ITEM_SIZE, " (a local size is too large)"),
    ERROR(CL_INVALID_GLOBAL_OFFSET, ""),
    ERROR(CL_INVALID_OPERATION, ""),
    ERROR(CL_INVALID_BUFFER_SIZE, " (it is larger than the device allows)"),
    ERROR(CL_INVALID_GLOBAL_WORK_SIZE, ""),
};

const char *opencl_error(Context *cx, cl_int error) {
    for (size_t i = 0; i < LENGTH_OF(errors); i++)
        if (errors[i].code == error)
            return errors[i].text;
    return string_format(cx, "OpenCL error %d", error);
}
