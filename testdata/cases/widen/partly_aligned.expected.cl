// `in` is tested for the larger of its two vectors, `odd` is 1, and the first store is not behind
// the fast path's test.
// Launch k with the global size divided by (4, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool odd = 4 * n;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        *(__global int4 *)&out[i] = convert_int4(*(__global const char4 *)&((__global const char *)in)[i]) +
                                    *(__global const int4 *)&in[i] + vload4(0, &in[i + odd]);
    } else {
        vstore4(convert_int4(vload4(0, &((__global const char *)in)[i])) + vload4(0, &in[i]) +
                vload4(0, &in[i + odd]),
                0, &out[i]);
    }
    if (i + 3 < n - 1) {
        if (is_aligned) {
            *(__global int4 *)&out[i + 32] = (int4)(1);
        } else {
            vstore4((int4)(1), 0, &out[i + 32]);
        }
    } else {
        for (int lane = 0; lane < 4; lane++)
            if (i + lane < n - 1)
                out[i + lane + 32] = 1;
    }
}
