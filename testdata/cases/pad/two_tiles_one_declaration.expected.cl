// Of several non-square arrays in one declaration each keeps its own shape, and a private array of the same name is another array.
__kernel void k(__global const int *a, __global int *out) {
    __local int tall[32][16 + 2], wide[16][32 + 2], edge[16];
    int x = get_local_id(0), y = get_local_id(1);
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    tall[y + (x >> 4)][x & 15] = a[at];
    wide[x + (y >> 5)][y & 31] = -2 * a[at];
    if (y == 0) edge[x] = x * x;
    barrier(CLK_LOCAL_MEM_FENCE);
    int r = tall[x + (y & 16)][y & 15] + wide[(y & 15) + (x >> 5)][x & 31] + edge[y & 15];
    {
        int tall[2][2] = {{1, 2}, {3, 4}};
        r += tall[x & 1][y & 1] * (int)sizeof(tall);
    }
    out[at] = r;
}
