// Two small kernels that give each of the five core passes something to do.
#define TAPS 3
#define TILE 32

// Sums neighbouring samples, or averages many, and limits the result.
__kernel void smooth(__global const int* in, __global int* out, int limit)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int t = 0; t < TAPS; t++)
        sum += in[i + t];
    if (TAPS > 4)
        sum /= TAPS;
    if (sum > limit)
        sum = limit;
    out[i] = sum;
}

// Reading the tile by columns makes every work-item of a wave hit one bank.
__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void transpose(__global const float* in, __global float* out, int width, int height)
{
    __local float tile[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    tile[y][x] = in[(top + y) * width + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[(left + y) * height + top + x] = tile[x][y];
}
