// The fallback's copy of the array would double the 5 MB that a group takes of PoCL's stack.
__kernel void k(__global const uint *in, __global uint *out, int m) {
    int g = get_global_id(0);
    uint h[5000];
    for (int j = 0; j < m; j++)
        h[j] = in[g + j];
    atomic_inc(&out[h[in[g] % m] & 255]);
}
