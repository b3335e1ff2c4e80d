// A program that knows nothing of clopt: it blurs and brightens a square picture, frame after
// frame, on the first OpenCL device.
//
//     filter [SIDE [FRAMES]]
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char *source =
    "__kernel void blur(__global const uchar* in, __global uchar* out, int pitch)\n"
    "{\n"
    "    int x = get_global_id(0), y = get_global_id(1);\n"
    "    int sum = 0;\n"
    "    for (int dy = 0; dy < 3; dy++)\n"
    "        for (int dx = 0; dx < 3; dx++)\n"
    "            sum += in[(y + dy) * pitch + x + dx];\n"
    "    out[y * pitch + x] = sum / 9;\n"
    "}\n"
    "\n"
    "__kernel void brighten(__global const uchar* in, __global uchar* out, int pitch, int gain)\n"
    "{\n"
    "    int x = get_global_id(0), y = get_global_id(1);\n"
    "    int level = in[y * pitch + x] * gain >> 8;\n"
    "    if (level > 235)\n"
    "        level = 235;\n"
    "    out[(y + 1) * pitch + x + 1] = level;\n"
    "}\n";

static void check(cl_int status, const char *what) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "cannot %s: OpenCL error %d\n", what, status);
        exit(EXIT_FAILURE);
    }
}

static cl_kernel make_kernel(cl_program program, const char *name, cl_mem in, cl_mem out,
                             cl_int pitch) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "find a kernel");
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in), "pass the input");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out), "pass the output");
    check(clSetKernelArg(kernel, 2, sizeof pitch, &pitch), "pass the pitch");
    return kernel;
}

static double seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

// Returns the seconds for each frame after the first, in which drivers finish compiling.
static double filter(cl_command_queue queue, cl_kernel blur, cl_kernel brighten, size_t side,
                     long frames) {
    const size_t size[2] = {side, side};
    double start = 0;
    for (long frame = 0; frame <= frames; frame++) {
        const cl_int gain = 250 + (cl_int)(frame % 13);
        check(clSetKernelArg(brighten, 3, sizeof gain, &gain), "pass the gain");
        check(clEnqueueNDRangeKernel(queue, blur, 2, NULL, size, NULL, 0, NULL, NULL), "blur");
        check(clEnqueueNDRangeKernel(queue, brighten, 2, NULL, size, NULL, 0, NULL, NULL),
              "brighten");
        if (frame == 0 || frame == frames)
            check(clFinish(queue), "wait for the device");
        start = frame == 0 ? seconds() : start;
    }
    return (seconds() - start) / (double)frames;
}

int main(int argc, char **argv) {
    const long side = argc > 1 ? strtol(argv[1], NULL, 10) : 1024;
    const long frames = argc > 2 ? strtol(argv[2], NULL, 10) : 100;
    check(side > 0 && side <= 16384 && frames > 0 ? CL_SUCCESS : CL_INVALID_VALUE, "use that size");
    cl_int status;
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "create a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "create a queue");
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status, "create the program");
    check(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), "build the program");

    // The picture has a border of one pixel.
    const cl_int pitch = (cl_int)side + 2;
    const size_t bytes = (size_t)pitch * (size_t)pitch;
    cl_uchar *pixels = malloc(bytes);
    check(pixels ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "allocate the picture");
    for (size_t i = 0; i < bytes; i++)
        pixels[i] = (cl_uchar)(i * i >> 9);
    cl_mem picture = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, pixels, &status);
    check(status, "create a buffer");
    cl_mem blurred = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, pixels, &status);
    check(status, "create a buffer");
    cl_kernel blur = make_kernel(program, "blur", picture, blurred, pitch);
    cl_kernel brighten = make_kernel(program, "brighten", blurred, picture, pitch);

    const double frame_seconds = filter(queue, blur, brighten, (size_t)side, frames);
    check(clEnqueueReadBuffer(queue, picture, CL_TRUE, 0, bytes, pixels, 0, NULL, NULL),
          "read the result");
    unsigned checksum = 0;
    for (size_t i = 0; i < bytes; i++)
        checksum = checksum * 31 + pixels[i];
    printf("checksum %08x, %.1f us for a frame\n", checksum, 1e6 * frame_seconds);

    free(pixels);
    clReleaseKernel(blur);
    clReleaseKernel(brighten);
    clReleaseMemObject(picture);
    clReleaseMemObject(blurred);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return EXIT_SUCCESS;
}
