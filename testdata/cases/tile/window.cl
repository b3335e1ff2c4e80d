__kernel void blur(__global const float *src, __constant float *weights, __global float *dst,
                   int width, int height, int radius)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float sum = 0.0f;
    for (int dy = -radius; dy <= radius; dy++) {
        int row = clamp(y + dy, 0, height - 1);
        for (int dx = -radius; dx <= radius; dx++)
            if (x - dx >= 0 && x - dx < width)
                sum += weights[abs(dx)] * src[row * width + x - dx];
    }
    dst[y * width + x] = sum;
}
