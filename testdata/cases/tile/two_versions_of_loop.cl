// Coarsening gives the loop over a tile two versions, between which work-items choose.
__kernel void k(__global const uint *a, __global uint *out, int n, int m) {
    const int x = get_global_id(0);
    if (x >= n)
        return;
    uint sum = 0;
    for (int j = 0; j < m; j++)
        sum = sum * 31 + a[j * n + x];
    out[x] = sum;
}
