// Runs the kernel on the first device of the first platform. Nothing here knows about clopt.
#include "run.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#include "levels.h"

static const cl_int gain = 400, offset = -40;

static void check(cl_int status, const char *what) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "cannot %s: OpenCL error %d\n", what, status);
        exit(EXIT_FAILURE);
    }
}

static int check_image(const char *kernel_name, const cl_uchar *image, size_t pixels) {
    size_t wrong = 0;
    int brightest = 0;
    for (size_t i = 0; i < pixels; i++) {
        int level = (((cl_uchar)i * gain) >> 8) + offset;
        wrong += image[i] != (level > WHITE ? WHITE : level < BLACK ? BLACK : level);
        brightest = image[i] > brightest ? image[i] : brightest;
    }
    printf("%s: %zu pixels, %zu wrong, brightest %d\n", kernel_name, pixels, wrong, brightest);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}

static cl_kernel build_kernel(cl_context context, const char *source, const char *options,
                              const char *name) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status, "create the program");
    check(clBuildProgram(program, 0, NULL, options, NULL, NULL), "build the program");
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "find the kernel");
    clReleaseProgram(program);
    return kernel;
}

int run_brighten(const char *source, const char *options, const char *kernel_name, size_t pixels,
                 size_t global_size, const size_t *local_size) {
    cl_int status;
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "create a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "create a queue");
    cl_kernel kernel = build_kernel(context, source, options, kernel_name);

    cl_uchar *image = malloc(pixels);
    check(image ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "allocate the image");
    for (size_t i = 0; i < pixels; i++)
        image[i] = (cl_uchar)i;
    cl_mem buffers[2];
    for (cl_uint i = 0; i < 2; i++) {
        buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, pixels, image, &status);
        check(status, "create a buffer");
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]), "pass a buffer");
    }
    check(clSetKernelArg(kernel, 2, sizeof gain, &gain), "pass the gain");
    check(clSetKernelArg(kernel, 3, sizeof offset, &offset), "pass the offset");
    check(clSetKernelArg(kernel, 4, sizeof(cl_int), &(cl_int){(cl_int)pixels}), "pass the count");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global_size, local_size, 0, NULL, NULL),
          "launch the kernel");
    check(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, pixels, image, 0, NULL, NULL),
          "read the result");
    int exit_status = check_image(kernel_name, image, pixels);

    free(image);
    clReleaseMemObject(buffers[0]);
    clReleaseMemObject(buffers[1]);
    clReleaseKernel(kernel);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return exit_status;
}
