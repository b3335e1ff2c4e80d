// The counters start at the ids, and a continue skips what lies beyond the border.
__kernel void k(__global const float *in, __global float *out, int w, int h, int r)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= w || y >= h)
        return;
    float sum = 0;
    for (int j = y - r; j <= y + r; j++) {
        if (j < 0 || j >= h)
            continue;
        for (int i = x - r; i < x + r + 1; i++) {
            if (i < 0)
                continue;
            if (i >= w) {
                sum += 1;
                continue;
            }
            sum += in[j * w + i];
        }
    }
    out[y * w + x] = sum;
}
