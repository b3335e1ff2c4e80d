// Longer rows would change the size of `*tile`.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int tile[32][32];
    const int id = get_local_id(0);
    for (int j = 0; j < 32; j++)
        tile[id][j] = in[id * 32 + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = tile[id][n & 31] + sizeof *tile;
}
