// No vector spans two rows of an array, and no load goes ahead of a return or of a store within its
// statement. `n` is 0.
// Rewritten by clopt: widen. Launch k with the global size divided by (2, 1, 1) and the local size
// divided by (2, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    __local int rows[8][1];
    const int i = get_global_id(0) * 2 - get_global_offset(0);
    const int lid = get_local_id(0) * 2;
    const bool is_aligned = ((size_t)in | (size_t)out) % 8 == 0 && get_global_offset(0) % 2 == 0;
    const int2 v = is_aligned ? *(__global const int2 *)&in[i] : vload2(0, &in[i]);
    int2 rows_values = v + 1;
    rows[2 * lid][0] = rows_values.s0;
    rows[2 * (lid + 1)][0] = rows_values.s1;
    int2 rows_values2 = v + 2;
    rows[2 * lid + 1][0] = rows_values2.s0;
    rows[2 * (lid + 1) + 1][0] = rows_values2.s1;
    barrier(CLK_LOCAL_MEM_FENCE);
    int2 out_stored = (int2)(rows[2 * lid][0], rows[2 * (lid + 1)][0]) -
                      (int2)(rows[2 * lid + 1][0], rows[2 * (lid + 1) + 1][0]);
    if (is_aligned)
        *(__global int2 *)&out[i] = out_stored;
    else
        vstore2(out_stored, 0, &out[i]);
    const int2 first = (int2)(in[2 * i], in[2 * (i + 1)]);
    ({ if (n == 0) return; });
    int2 out_stored2 = first + (int2)(in[2 * i + 1], in[2 * (i + 1) + 1]);
    if (is_aligned)
        *(__global int2 *)&out[i + 32] = out_stored2;
    else
        vstore2(out_stored2, 0, &out[i + 32]);
    const int stored = (out[1] = 5, (vload2(0, &out[0]) + vload2(0, &out[1])).x);
    int2 out_stored3 = (int2)(stored);
    if (is_aligned)
        *(__global int2 *)&out[i] = out_stored3;
    else
        vstore2(out_stored3, 0, &out[i]);
}
