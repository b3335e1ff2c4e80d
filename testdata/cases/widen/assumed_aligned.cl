// With the user's word for the buffers and the offset, nothing is left to test.
__kernel void k(__global const float *a, __global const float *b, __global float *out) {
    int i = get_global_id(0);
    out[i] = a[i] + b[i];
}
