// The sum equals the global id, but also counts.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out)
{
    int4 count = 0;
    int count_lanes[4];
    vstore4(count, 0, count_lanes);
    int i[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        i[lane] = get_group_id(0) * (get_local_size(0) * 4) + count_lanes[lane]++ +
                  (get_local_id(0) * 4 + lane);
    count = vload4(0, count_lanes);
    int4 out_values = (int4)(in[i[0]], in[i[1]], in[i[2]], in[i[3]]) + count;
    out[i[0]] = out_values.s0;
    out[i[1]] = out_values.s1;
    out[i[2]] = out_values.s2;
    out[i[3]] = out_values.s3;
}
