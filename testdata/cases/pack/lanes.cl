// What must stay scalar inside a vector statement, and loops that must stay scalar as a whole.
__kernel void k(__global const float *restrict f, __global const int *restrict a,
                __global float *restrict out, volatile __global int *restrict flags, int n) {
    int at = get_global_id(0) * 16;
    out[at] = f[at] * 0.1;
    out[at + 1] = f[at + 1] * 0.1;
    out[at + 4] = a[at] != 0 ? 100 / a[at] : 0;
    out[at + 5] = a[at + 1] != 0 ? 100 / a[at + 1] : 0;
    flags[at] = 1;
    flags[at + 1] = 2;
    for (int j = 0; j < n; j++) {
        int to = at + 8 + j;
        float at = j;
        out[to] = at;
    }
#pragma nounroll
    for (int j = 0; j < n; j++)
        out[at + 12 + j] = j;
}
