// All items clear each part together, and then fill it for one another.
typedef struct {
    int at[4];
} Row;

__kernel void k(__global const int *in, __global int *out) {
    __local int rows[4][4], diagonals[7 * 2];
    __local Row members[4];
    int x = get_local_id(0), y = get_local_id(1), i = y * 4 + x;
    for (int j = 0; j < 4; j++)
        rows[y][j] = 0;
    members[y] = (Row){{0}};
    diagonals[(x + y) * 2] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    rows[y][x] = in[i];
    members[y].at[x] = in[i];
    if (x == 0)
        diagonals[(x + y) * 2] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = rows[y][3 - x] ^ diagonals[(x + y) * 2] >> 1 ^ members[y].at[3 - x] >> 2;
}
