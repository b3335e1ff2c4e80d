// An OpenCL layer that makes the driver misbehave on some of the tuner's candidates, chosen by the
// vector type in their text: it crashes on int16, hangs on int8 and miscompiles int4.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_icd_dispatch layer, driver;

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error) {
    if (strstr(strings[0], "int16"))
        abort();
    while (strstr(strings[0], "int8"))
        pause();
    if (strstr(strings[0], "int4"))
        for (char *one = (char *)strings[0]; (one = strstr(one, "factor + 1"));)
            one[strlen("factor + ")] = '2';
    return driver.clCreateProgramWithSource(context, count, strings, lengths, error);
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret) {
    size_t known = sizeof driver / sizeof(void *);
    *num_entries_ret = (cl_uint)(num_entries < known ? num_entries : known);
    memcpy(&driver, target_dispatch, *num_entries_ret * sizeof(void *));
    layer = driver;
    layer.clCreateProgramWithSource = create_program;
    *layer_dispatch_ret = &layer;
    return CL_SUCCESS;
}
