// Each load is made by every item, and none of them fills a rectangle that can be copied.
__kernel void k(__global const int *in, __global const int2 *pairs, __global int *out, int pitch) {
    int i = get_global_id(0), sum = 0, n = 0;
    for (int t = 0; t < 40; t += 20)
        sum += in[i + t];
    for (int t = 0; t < 0; t++)
        sum += in[i + t];
    for (int t = 0; t < 2; t++)
        sum += in[i * 2 + t * pitch];
    for (int t = 0; t < 40; t++) {
        if (t * t > pitch)
            break;
        sum += in[i + t];
    }
    int2 swapped = pairs[i].yx;
    int shift = in[0] & 3;
    sum += in[99 - 3 * i] + in[i + shift] + swapped.x + in[i + 0 * n++];
    if (sum != 0)
        out[i] = sum + n;
}
