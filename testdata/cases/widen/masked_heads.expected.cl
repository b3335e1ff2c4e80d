// The start and the exits of a masked loop must not run for idle lanes, nor when their test fails.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int never)
{
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 v = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 a = 1;
    int4 b = 2;
    int4 sum = 0;
    int v_lanes[4];
    vstore4(v, 0, v_lanes);
    int a_lanes[4];
    vstore4(a, 0, a_lanes);
    int b_lanes[4];
    vstore4(b, 0, b_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        if (v_lanes[lane] > 0)
            for (a_lanes[lane] = v_lanes[lane], b_lanes[lane] = 0; a_lanes[lane] > 0; a_lanes[lane] >>= 1)
                b_lanes[lane]++;
    a = vload4(0, a_lanes);
    b = vload4(0, b_lanes);
    int4 active = -1;
    for (int j = 0; any(active &= j < v); j++) {
        int4 leaving = active & -(int4)(never != 0);
        if (any(leaving)) {
            j = 1000;
        }
        active &= ~leaving;
        if (!any(active))
            break;
        sum = active ? as_int4(as_uint4(sum) + j) : sum;
    }
    int4 out_stored = a + 10 * b + 100 * sum;
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
