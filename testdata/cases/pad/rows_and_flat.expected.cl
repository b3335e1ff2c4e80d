#define ROW 32
__kernel void k(__global const int *in, __global int *out) {
    __local int tile[ROW][ROW + 1];
    __local int rows[ROW * ROW + 32];
    int lid = get_local_id(0);
    for (int i = lid; i < ROW * ROW; i += ROW)
        rows[i + (i >> 5)] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int c = 0; c < ROW; c++)
        tile[lid][c] = rows[lid * (ROW + 1) + c];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int r = 0; r < ROW; r++)
        out[r * ROW + lid] = tile[r][lid];
}
