// `in` is tested for the larger of its two vectors, `odd` is 1, and the first store is not behind
// the fast path's test.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool odd = 4 * n;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    char4 in_loaded = is_aligned ? *(__global const char4 *)&((__global const char *)in)[i]
                      : vload4(0, &((__global const char *)in)[i]);
    int4 in_loaded2 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 out_stored = convert_int4(in_loaded) + in_loaded2 + vload4(0, &in[i + odd]);
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
    if (i + 3 < n - 1) {
        int4 out_stored2 = (int4)(1);
        if (is_aligned)
            *(__global int4 *)&out[i + 32] = out_stored2;
        else
            vstore4(out_stored2, 0, &out[i + 32]);
    } else {
        for (int lane = 0; lane < 4; lane++)
            if (i + lane < n - 1)
                out[i + lane + 32] = 1;
    }
}
