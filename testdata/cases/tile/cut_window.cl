// The bounds keep the window within the picture.
__kernel void k(__global const float *in, __global float *out, int w, int h, int r)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= w || y >= h)
        return;
    int left = max(0, x - r), end = min(x + r + 1, w);
    float sum = 0;
    for (int j = max(y - r, 0); j <= min(y + r, h - 1); j++)
        for (int i = left; i < end; i++)
            sum += in[j * w + i];
    out[y * w + x] = sum / (end - left);
}
