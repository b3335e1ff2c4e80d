// A subscript of a vector in memory is a place to store to.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int2 *out)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = (size_t)in % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 in_loaded = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 out_values = in_loaded + 1;
    out[i][1] = out_values.s0;
    out[i + 1][1] = out_values.s1;
    out[i + 2][1] = out_values.s2;
    out[i + 3][1] = out_values.s3;
}
