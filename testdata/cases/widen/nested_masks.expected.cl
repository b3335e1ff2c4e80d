// No lane takes the inner branch, whose first load the outer test vouches for.
// Launch k with the global size divided by (4, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int far)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int4 v = 0;
    int4 w = 0;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        int4 mask = *(__global const int4 *)&in[i] > 0;
        if (any(mask)) {
            int4 mask2 = mask & (*(__global const int4 *)&in[i] > 1000);
            if (any(mask2)) {
                v = mask2 ? *(__global const int4 *)&in[i] : v;
                w = mask2 ? (int4)(in[far]) : w;
            }
        }
        *(__global int4 *)&out[i] = v + w;
    } else {
        int4 mask = vload4(0, &in[i]) > 0;
        if (any(mask)) {
            int4 mask2 = mask & (vload4(0, &in[i]) > 1000);
            if (any(mask2)) {
                v = mask2 ? vload4(0, &in[i]) : v;
                w = mask2 ? (int4)(in[far]) : w;
            }
        }
        vstore4(v + w, 0, &out[i]);
    }
}
