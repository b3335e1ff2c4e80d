// Several items store one value to a cell of `row` and `pair`, and one of them then stores another
// for all to read. Only `own` has a cell for each.
// Rewritten by clopt: privatize.
__kernel __attribute__((reqd_work_group_size(8, 4, 1)))
void k(__global const int *in, __global int *out) {
    int own;
    __local int row[4], pair[4][4];
    int x = get_local_id(0), y = get_local_id(1), i = y * 8 + x;
    row[y] = 0;
    pair[y][x / 2] = in[x / 2];
    own = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x == 0)
        row[y] = in[i];
    if (x % 2 == 0)
        pair[y][x / 2] = own = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = row[y] ^ pair[y][x / 2] >> 1 ^ own >> 2;
}
