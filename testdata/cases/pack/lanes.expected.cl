// What must stay scalar inside a vector statement, and loops that must stay scalar as a whole.
__kernel void k(__global const float *restrict f, __global const int *restrict a,
                __global float *restrict out, volatile __global int *restrict flags, int n) {
    int at = get_global_id(0) * 16;
    const float2 f_lanes = vload2(0, &f[at]);
    vstore2((float2)((float)(f_lanes.s0 * 0.1), (float)(f_lanes.s1 * 0.1)), 0, &out[at]);
    const int2 a_lanes = vload2(0, &a[at]);
    vstore2((float2)((float)(a_lanes.s0 != 0 ? 100 / a[at] : 0),
                     (float)(a_lanes.s1 != 0 ? 100 / a[at + 1] : 0)),
            0, &out[at + 4]);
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
