// mad may round in any way.
__kernel void k(__global const float *x, __global float *y) {
    int i = get_global_id(0);
    y[i] += x[i] * x[i];
}
