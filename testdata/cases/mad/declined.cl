// Integer products, a target with a side effect and constant expressions stay.
__kernel void k(__global const float *x, __global float *y, int n) {
    __constant float bias = 0.1f * 3.0f / 7.0f * 0.3f + 1.0f;
    int i = get_global_id(0), at = i;
    y[at++] += x[i] * x[i];
    y[i] += bias + at * n;
}
