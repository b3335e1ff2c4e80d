// The affine analysis knows each `k`, but a window cannot load ahead of the change, nor repeat it.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out)
{
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int k = 0;
    int4 a = vload4(0, &in[k++]);
    int4 b = vload4(0, &in[k++]);
    const bool is_aligned = (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 out_stored = (int4)(a.x + 3 * b.w + k);
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
    int4 c = (k += 4, vload4(0, &in[k]));
    int4 d = vload4(0, &in[k + 1]);
    int4 out_stored2 = (int4)(c.x + 3 * d.w);
    if (is_aligned)
        *(__global int4 *)&out[i + 32] = out_stored2;
    else
        vstore4(out_stored2, 0, &out[i + 32]);
}
