// The host's groups of 64 fit PoCL's stack, and those of 256 would not.
__kernel void k(__global const uint *in, __global uint *out, int m) {
    int g = get_global_id(0);
    uint h[10000];
    for (int j = 0; j < m; j++)
        h[j] = in[g + j];
    atomic_inc(&out[h[in[g] % m] & 255]);
}
