// Loops that start at an id, or break on one, run as vectors while all lanes are in range.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, uint n)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int i = first_x;
    int4 sum = 0;
    size_t at = first_x;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    for (; at + 3 < n && at <= at + 3; at += get_global_size(0) * 4) {
        int4 in_loaded = is_aligned ? *(__global const int4 *)&in[at] : vload4(0, &in[at]);
        sum += in_loaded;
    }
    int step = 0;
    int sum_lanes[4];
    vstore4(sum, 0, sum_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        for (size_t at_rest = at + lane; at_rest < n; at_rest += get_global_size(0) * 4) {
            sum_lanes[lane] += in[at_rest];
        }
    sum = vload4(0, sum_lanes);
    for (; step < 256 && (long)i + step + 3 < n && (long)i + step >= 0; step += 32) {
        int4 out_loaded = is_aligned ? *(__global int4 *)&out[i + step] : vload4(0, &out[i + step]);
        int4 in_loaded2 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
        int4 out_stored = out_loaded +
                          (sum + (all(in_loaded2 > 0)
                                  ? (is_aligned ? *(__global const int4 *)&in[i + step]
                                     : vload4(0, &in[i + step]))
                                  : (int4)(in[i] > 0 ? in[i + step] : 1,
                                           in[i + 1] > 0 ? in[i + 1 + step] : 1,
                                           in[i + 2] > 0 ? in[i + 2 + step] : 1,
                                           in[i + 3] > 0 ? in[i + 3 + step] : 1)));
        if (is_aligned)
            *(__global int4 *)&out[i + step] = out_stored;
        else
            vstore4(out_stored, 0, &out[i + step]);
    }
    int sum_lanes2[4];
    vstore4(sum, 0, sum_lanes2);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        for (int step_rest = step; step_rest < 256 && i + lane + step_rest < n; step_rest += 32) {
            out[i + lane + step_rest] +=
                    sum_lanes2[lane] + (in[i + lane] > 0 ? in[i + lane + step_rest] : 1);
        }
}
