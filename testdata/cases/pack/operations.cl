// Promotions, conversions, choices and built-ins keep their scalar meaning; exp() and the products
// that not every lane has are computed lane by lane.
__kernel void k(__global const char *restrict c, __global const float *restrict f,
                __global int *restrict ints, __global uchar *restrict bytes,
                __global float *restrict floats, float gain, int n) {
    int at = get_global_id(0) * 32;
    for (int j = 0; j < n; j++) {
        ints[at + j] += (c[at + j] << 9) / (j + 1) + (1 << (c[at + j] & 7)) + (c[at + j] < 0);
        bytes[at + j] >>= n;
        bytes[at + j] += convert_uchar_sat(-c[at + j] * 3) + abs(c[at + j]);
        float x = f[at + j] > 0 ? f[at + j] : gain;
        x = gain * gain + x;
        floats[at + j] = fmin(x, 2) * exp(f[at + j]) + (int)(c[2 * j] * 0.5f);
    }
    floats[at + 16] = f[at] * gain + f[at + 1];
    floats[at + 17] = f[at + 1] + f[at + 2];
    ints[at + 16] = c[at] > 0 ? ints[at + 20] : 1;
    ints[at + 17] = c[at + 1] > 0 ? ints[at + 21] : 2;
}
