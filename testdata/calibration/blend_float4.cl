// Blends two images of float4 pixels by the first one's alpha.
__kernel void blend_float4(__global const float4 *top, __global float4 *image, int width, int height)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    const float4 over = top[mad24(y, width, x)];
    image[mad24(y, width, x)] = over * over.w + image[mad24(y, width, x)] * (1.0f - over.w);
}
