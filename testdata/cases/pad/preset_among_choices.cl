// Among these barriers a preset leaves every loop and test as it is, but may still pad.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int tile[32][32];
    const int id = get_local_id(0);
    int own = 0;
    for (int j = 0; j < 4; j++)
        own += in[id + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int row = 0; row < n; row++) {
        tile[id][row] = id < 8 ? own : row;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = tile[31 - id][n - 1];
}
