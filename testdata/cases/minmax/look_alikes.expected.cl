// Each of these would change its value as min or max.
__kernel void k(__global const int *a, __global const float *f, __global long *out, uint length,
                int lowest) {
    int i = get_global_id(0);
    int x = a[i], calls = 0;
    uint u = x;
    out += 8 * i;
    out[0] = u >= length ? length - 1 : u;
    out[1] = calls++ < x ? calls++ : x;
    int large = 16777217 + 2 * i;
    if (large < f[i])
        large = f[i];
    out[2] = large;
    if (x < u / 2)
        out[3] = x;
    else
        out[3] = u / 2;
    volatile int watched = x;
    if (watched > 3)
        watched = 3;
    out[4] = watched + calls;
    out[5] = x < 10 ? x : 11;
    int fixed[3 < 4 ? 3 : 4] = {x};
    out[6] = fixed[0];
    out[7] = x < lowest ? lowest - 1 : x;
    long wide = x;
    size_t size = i;
    out[7] += wide < size ? wide : size;
    int at = 0;
    if (x < lowest)
        fixed[at++] = x;
    else
        fixed[at++] = lowest;
    out[6] += at;
}
