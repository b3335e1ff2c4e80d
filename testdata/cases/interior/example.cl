__kernel void k(__global const float *in, __global float *out, int n) {
    int x = get_global_id(0);
    if (x >= n)
        return;
    float west = in[max(x - 1, 0)];
    float east = in[(x + 1) % n];
    out[x] = east - west;
}
