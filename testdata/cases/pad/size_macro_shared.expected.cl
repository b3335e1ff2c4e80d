// Only the array's row grows, not the other uses of the macro that gives its size.
#define SIDE 32

// clopt pins: the code below is right for these macros only.
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(SIDE, 32)
// clopt pins end

__kernel void k(__global const float *a, __global float *out) {
    __local float tile[SIDE][SIDE + 1];
    int x = get_local_id(0), y = get_local_id(1);
    int base = get_group_id(0) * SIDE * SIDE;
    for (int r = y; r < SIDE; r += 4)
        tile[r + (x >> 5)][x & 31] = a[base + r * SIDE + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int r = y; r < SIDE; r += 4)
        out[base + r * SIDE + x] = tile[x][r];
}
