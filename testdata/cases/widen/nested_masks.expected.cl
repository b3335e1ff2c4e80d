// No lane takes the inner branch, whose first load the outer test vouches for.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int far)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int4 v = 0;
    int4 w = 0;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 in_loaded = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 mask = in_loaded > 0;
    if (any(mask)) {
        int4 in_loaded2 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
        int4 mask2 = mask & (in_loaded2 > 1000);
        if (any(mask2)) {
            int4 in_loaded3 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
            v = mask2 ? in_loaded3 : v;
            w = mask2 ? (int4)(in[far]) : w;
        }
    }
    int4 out_stored = v + w;
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
