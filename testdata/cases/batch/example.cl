__kernel void cut(__global float *height, int at, float depth)
{
    int x = get_global_id(0);
    height[at + x] -= depth;
}
