// 5x5 mean whose coordinates are clamped to the image.
__kernel void box_clamped(__global const float *in, __global float *out, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0.0f;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++) {
            int sx = clamp(x + dx, 0, w - 1);
            int sy = clamp(y + dy, 0, h - 1);
            sum += in[sy * w + sx];
        }
    out[y * w + x] = sum * 0.04f;
}
