// The two rows of the group share each cell, and no store shows otherwise.
__kernel void k(__global const int *in, __global int *out) {
    __local int skipped[8], counted[8], apart[8][2], turns[8][2], shortened[8], late[8];
    int x = get_local_id(0), y = get_local_id(1), v = in[y * 8 + x], sum = 0;
    for (int k = 0; k < 1; k++) {
        if (y > 0)
            break;
        skipped[x] = v;
    }
    for (int k = y; k < 1; k++)
        counted[x] = v;
    apart[x][y] = v;
    y > 0 || (shortened[x] = v);
    if (y == 0)
        late[x] = v;
    for (int turn = 0; turn < 2; turn++) {
        if (y == turn) {
            turns[x][0] = v;
            if (turn == 0)
                turns[x][1] = v;
            sum += turns[x][1];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[y * 8 + x] = sum + skipped[x] + counted[x] + apart[x][1 - y] + shortened[x] + late[x];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (y > 0)
        return;
    late[x] = 0;
}
