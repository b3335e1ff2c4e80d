// Rewritten by clopt: interior.
__kernel void k(__global const float *in, __global float *out, int n) {
    int x = get_global_id(0);
    if (x >= n)
        return;
    if (x >= 1 && x + 1 < n) {
        float west = in[x - 1];
        float east = in[x + 1];
        out[x] = east - west;
    } else {
        float west = in[max(x - 1, 0)];
        float east = in[(x + 1) % n];
        out[x] = east - west;
    }
}
