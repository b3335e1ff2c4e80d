// Parts side by side, interleaved, by column, by two ids and behind pointers.
// Rewritten by clopt: privatize.
__kernel void k(__global const int *in, __global int *out, int n) {
    int side[4];
    int woven[4];
    int column[4];
    int cell;
    int sliced[4];
    int rows[4];
    int x = get_local_id(0), y = get_local_id(1), lid = y * 8 + x;
    int i = get_group_id(0) * 32 + lid;
    if (i >= n)
        return;
    cell = in[i];
    for (int k = 0; k < 4; k++) {
        side[k] = in[i + k];
        woven[k] = in[i + k] * 3;
        column[k] = in[i + k] * 5;
        sliced[k] = rows[3 - k] = in[i + k] * 7;
        rows[3 - k] = k;
    }
    cell += side[3] + woven[2] + column[1] + sliced[2];
    out[i] = cell + rows[1] + rows[2];
}
