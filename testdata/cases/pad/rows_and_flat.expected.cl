#define ROW 32

// clopt pins: the code below is right for these macros only.
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(ROW, 32)
// clopt pins end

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
        out[r * ROW + lid] = tile[r + (lid >> 5)][lid & 31];
}
