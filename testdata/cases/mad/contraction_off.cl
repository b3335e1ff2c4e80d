// The author's pragma outweighs the option. One within a function ends there.
#pragma OPENCL FP_CONTRACT OFF
float fused(float v) {
#pragma OPENCL FP_CONTRACT ON
    return v;
}

__kernel void k(__global const float *x, __global float *y) {
    int i = get_global_id(0);
    y[i] += x[i] * x[i];
}

#pragma OPENCL FP_CONTRACT ON
#pragma clang fp contract(off)
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
float by_clang(float v) { return v * v + v; }
#pragma OPENCL FP_CONTRACT ON
