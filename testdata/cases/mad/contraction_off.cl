// The author's pragma outweighs the option.
#pragma OPENCL FP_CONTRACT OFF
__kernel void k(__global const float *x, __global float *y) {
    int i = get_global_id(0);
    y[i] += x[i] * x[i];
}
