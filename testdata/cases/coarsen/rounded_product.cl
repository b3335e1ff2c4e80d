// The loop gets no hint: unrolled, its product would be a constant, and no longer fuse.
__kernel void k(__global const float *in, __global float *out) {
    const int i = get_global_id(0);
    float time = 0.7f;
    for (int j = 0; j < 3; j++) {
        out[i * 3 + j] = in[i] + time * 0.37f;
        time += 0.6f;
    }
}
