// A flat index whose column part reaches the row length continues in the next row.
__kernel void k(__global const int *a, __global int *out) {
    __local int tile[16 * 16 + 16];
    int x = get_local_id(0), y = get_local_id(1);
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    tile[y * 16 + x + 2 * ((y * 16 + x) >> 5)] = a[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    int r = tile[x * 16 + y + 2 * ((x * 16 + y) >> 5)];
    if (x < 15)
        r += tile[x * 16 + (y + 1) + 2 * ((x * 16 + (y + 1)) >> 5)];
    out[at] = r;
}
