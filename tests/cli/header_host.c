// A host that launches the kernels of header_host.cl through the header that clopt wrote for
// them, and checks their results. It is valid C and C++.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "launch.h"
#include "launch.h" // NOLINT(readability-duplicate-include): a second time must do no harm

enum { MOST_ITEMS = 96, GROUP = 32, FACTOR = 3 };

typedef struct Host {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
} Host;

static void check(cl_int error) {
    if (error != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", error);
        exit(1);
    }
}

static Host open_host(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    check(!file || !fread(text, 1, sizeof text - 1, file) || fclose(file));
    const char *source = text;
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    Host host;
    host.context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    host.queue = clCreateCommandQueue(host.context, device, 0, NULL);
    host.program = clCreateProgramWithSource(host.context, 1, &source, NULL, NULL);
    check(clBuildProgram(host.program, 1, &device, "", NULL, NULL));
    return host;
}

// Both kernels take two buffers, and then a scalar or local memory.
static void run(const Host *host, clopt_range range, size_t last_size, const void *last,
                const int *expected, size_t count) {
    int values[MOST_ITEMS];
    for (int i = 0; i < MOST_ITEMS; i++)
        values[i] = i;
    cl_int error = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(host->program, range.kernel, &error);
    check(error);
    cl_mem buffer = NULL;
    for (cl_uint i = 0; i < 2; i++) {
        buffer = clCreateBuffer(host->context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer));
    }
    check(clSetKernelArg(kernel, 2, last_size, last));
    check(clEnqueueNDRangeKernel(host->queue, kernel, 1, NULL, range.global,
                                 clopt_range_local(&range), 0, NULL, NULL));
    check(
        clEnqueueReadBuffer(host->queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    printf("%s %zu in groups of %zu: %s\n", range.kernel, range.global[0], range.local[0],
           memcmp(values, expected, count * sizeof *values) == 0 ? "right" : "wrong");
}

int main(int argc, char **argv) {
    Host host = open_host(argv[argc - 1]);
    const size_t sizes[] = {64, 96, 66}, group = GROUP;
    const int factor = FACTOR;
    int expected[MOST_ITEMS];
    for (int i = 0; i < MOST_ITEMS; i++)
        expected[i] = i * FACTOR + 1;
    for (int i = 0; i < 3; i++)
        run(&host, scale_launch(1, &sizes[i], sizes[i] % group ? NULL : &group), sizeof factor,
            &factor, expected, sizes[i]);

    for (int i = 0; i < MOST_ITEMS; i++)
        expected[i] = i / GROUP * GROUP + (GROUP - 1 - i % GROUP) + 5;
    clopt_range range = tile_launch(1, sizes, &group);
    size_t bytes = group * 32 * sizeof(int), grown = tile_rows_bytes(&range, bytes);
    check(grown <= bytes);
    run(&host, range, grown, NULL, expected, sizes[0]);
    return 0;
}
