// The first and third products are rounded, and the others fuse, so they share no vector.
// Rewritten by clopt: pack.
__kernel void k(__global const float *in, __global float *out, float gain) {
    const int i = get_global_id(0) * 4;
    if ((size_t)&out[i] % 16 == 0 && (size_t)&in[i] % 16 == 0) {
        const float4 in_lanes = *(__global const float4 *)&in[i];
        *(__global float4 *)&out[i] = (float4)(3.0f * 0.11f + in_lanes.s0,
                                               gain * 0.37f + in_lanes.s1,
                                               7.0f * 0.37f + in_lanes.s2,
                                               gain * 0.11f + in_lanes.s3);
    } else {
        out[i] = 3.0f * 0.11f + in[i];
        out[i + 1] = gain * 0.37f + in[i + 1];
        out[i + 2] = 7.0f * 0.37f + in[i + 2];
        out[i + 3] = gain * 0.11f + in[i + 3];
    }
}
