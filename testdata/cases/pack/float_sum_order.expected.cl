// A float sum over a row is added in source order, not in four partial sums.
// Rewritten by clopt: pack.
__kernel void k(__global const float *restrict a, __global float *restrict out) {
    int i = get_global_id(0);
    float s = 0.0f;
    if ((size_t)&a[i * 16] % 16 == 0) {
        for (int j = 0; j < 16; j += 4) {
            const float4 a_lanes = *(__global const float4 *)&a[i * 16 + j];
            s += a_lanes.s0;
            s += a_lanes.s1;
            s += a_lanes.s2;
            s += a_lanes.s3;
        }
    } else {
        for (int j = 0; j < 16; j++)
            s += a[i * 16 + j];
    }
    out[i] = s;
}
