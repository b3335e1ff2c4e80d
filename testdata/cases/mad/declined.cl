// Integer products, a target with a side effect, constant expressions and fenced code stay.
__kernel void k(__global const float *x, __global float *y, int n) {
    __constant float bias = 0.1f * 3.0f / 7.0f * 0.3f + 1.0f;
    static __global float start = 0.1f / 7.0f * 0.3f + 1.0f;
    int i = get_global_id(0), at = i;
    // clopt off
    y[i] += x[i] * x[i];
    // clopt on
    y[at++] += x[i] * x[i];
    y[i] += bias + start + at * n + (n * i + i) + (2.0f * 4.0f + x[i]);
}
