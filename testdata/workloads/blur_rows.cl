// The horizontal half of a separable filter, through a local tile with a halo.
#define RADIUS 4
#define TILE_W 32
#define TILE_H 8

__kernel void blur_rows(__global const float* src, __global float* dst, __constant float* weights, int width)
{
    __local float tile[TILE_H][TILE_W + 2 * RADIUS];
    int lx = get_local_id(0), ly = get_local_id(1);
    int x = get_global_id(0), y = get_global_id(1);
    int left = get_group_id(0) * TILE_W - RADIUS;

    for (int i = lx; i < TILE_W + 2 * RADIUS; i += TILE_W)
        tile[ly][i] = src[y * width + clamp(left + i, 0, width - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int k = -RADIUS; k <= RADIUS; k++)
        sum += tile[ly][lx + RADIUS + k] * weights[RADIUS + k];
    dst[y * width + x] = sum;
}
