// An earlier pass leaves a slow path within a branch that the lanes disagree on.
// Rewritten by clopt: pack, widen. Launch k with the global size divided by (4, 1, 1) and any
// local size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 v = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 sum = 0;
    int v_lanes[4];
    vstore4(v, 0, v_lanes);
    int sum_lanes[4];
    vstore4(sum, 0, sum_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        if (v_lanes[lane] > 0) {
            if ((size_t)&in[0] % 16 == 0) {
                int j = 0;
                for (; j < (n & -4); j += 4) {
                    const int4 in_lanes = *(__global const int4 *)&in[j];
                    sum_lanes[lane] += v_lanes[lane] * in_lanes.s0;
                    sum_lanes[lane] += v_lanes[lane] * in_lanes.s1;
                    sum_lanes[lane] += v_lanes[lane] * in_lanes.s2;
                    sum_lanes[lane] += v_lanes[lane] * in_lanes.s3;
                }
                for (; j < n; j++)
                    sum_lanes[lane] += v_lanes[lane] * in[j];
            } else {
                for (int j = 0; j < n; j++)
                    sum_lanes[lane] += v_lanes[lane] * in[j];
            }
        }
    sum = vload4(0, sum_lanes);
    if (is_aligned)
        *(__global int4 *)&out[i] = sum;
    else
        vstore4(sum, 0, &out[i]);
}
