// The variables have no value yet where the merged code first reads them whole. `n` is 0.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    float4 picked = 0;
    float4 saved[2] = {(float4)(0)};
    int limit = 0;
    float picked_lanes[4];
    vstore4(picked, 0, picked_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        switch (n) {
        case 0:
            picked_lanes[lane] = in[i + lane];
        }
    picked = vload4(0, picked_lanes);
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (n) {
        if (is_aligned)
            saved[0] = *(__global const float4 *)&in[i];
        else
            saved[0] = vload4(0, &in[i]);
        limit = n;
    }
    picked = -(int4)(n != 0) && picked > 0.0f ? fabs(saved[0]) : picked;
    picked = -(int4)(n != 0) && i + (int4)(0, 1, 2, 3) < (int)((uint)limit - 1) ? (float4)(1.0f)
             : picked;
    if (is_aligned)
        *(__global float4 *)&out[i] = picked;
    else
        vstore4(picked, 0, &out[i]);
}
