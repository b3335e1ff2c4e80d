// The OpenCL functions that clopt calls. The loader is opened at run time, so that rewriting works
// on a machine that has none.
#ifndef CLOPT_DRIVER_RUN_DEVICE_OPENCL_H
#define CLOPT_DRIVER_RUN_DEVICE_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "frontend/support/context.h"

// clang-format off
#define OPENCL_FUNCTIONS(X) \
    X(GetPlatformIDs) X(GetPlatformInfo) X(GetDeviceIDs) X(GetDeviceInfo) \
    X(CreateContext) X(ReleaseContext) X(CreateCommandQueue) X(ReleaseCommandQueue) X(Finish) \
    X(CreateProgramWithSource) X(BuildProgram) X(GetProgramBuildInfo) X(ReleaseProgram) \
    X(CreateKernel) X(SetKernelArg) X(EnqueueNDRangeKernel) X(ReleaseKernel) \
    X(GetKernelWorkGroupInfo) X(CreateSubBuffer) \
    X(CreateBuffer) X(CreateImage) X(ReleaseMemObject) X(CreateSampler) X(ReleaseSampler) \
    X(EnqueueReadBuffer) X(EnqueueWriteBuffer) X(EnqueueCopyBuffer) \
    X(EnqueueCopyBufferToImage) X(EnqueueCopyImageToBuffer) \
    X(GetEventProfilingInfo) X(ReleaseEvent)
// clang-format on

typedef struct OpenCL {
// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a declarator
#define OPENCL_MEMBER(name) __typeof__(cl##name) *name;
    OPENCL_FUNCTIONS(OPENCL_MEMBER)
#undef OPENCL_MEMBER
} OpenCL;

// Fails with a message that says what to install.
const OpenCL *opencl_load(Context *cx);
// Those of the device's own driver, whichever loader the host got the device from.
const OpenCL *opencl_of_device(Context *cx, cl_device_id device);
// "CL_INVALID_WORK_GROUP_SIZE", with a hint where the name alone misleads.
const char *opencl_error(Context *cx, cl_int error);

#endif
