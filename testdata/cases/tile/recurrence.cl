__kernel void smooth(__global const float *src, __global float *dst, int width, int height, float decay)
{
    int y = get_global_id(0);
    if (y >= height)
        return;
    src += y * width;
    dst += y * width;
    float state = 0.0f;
    for (int x = 0; x < width; x++) {
        state = decay * state + *src++;
        dst[x] = state;
    }
}
