// Parts side by side, interleaved, by column, by two ids and behind pointers.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int side[32 * 4], woven[4 * 32], column[4][32], cell[4][8], sliced[32 * 4], rows[32][4];
    int x = get_local_id(0), y = get_local_id(1), lid = y * 8 + x;
    int i = get_group_id(0) * 32 + lid;
    __local int *slice = sliced + 4 * lid, *row = rows[lid];
    if (i >= n)
        return;
    cell[y][x] = in[i];
    for (int k = 0; k < 4; k++) {
        side[lid * 4 + k] = in[i + k];
        woven[k * 32 + lid] = in[i + k] * 3;
        column[k][lid] = in[i + k] * 5;
        slice[k] = row[3 - k] = in[i + k] * 7;
        row[3 - k] = k;
    }
    cell[y][x] += side[4 * lid + 3] + woven[lid + 64] + column[1][lid] + sliced[lid * 4 + 2];
    out[i] = cell[y][x] + row[1] + rows[lid][2];
}
