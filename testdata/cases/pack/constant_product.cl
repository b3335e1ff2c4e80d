// The first and third products are rounded, and the others fuse, so they share no vector.
__kernel void k(__global const float *in, __global float *out, float gain) {
    const int i = get_global_id(0) * 4;
    out[i] = 3.0f * 0.11f + in[i];
    out[i + 1] = gain * 0.37f + in[i + 1];
    out[i + 2] = 7.0f * 0.37f + in[i + 2];
    out[i + 3] = gain * 0.11f + in[i + 3];
}
