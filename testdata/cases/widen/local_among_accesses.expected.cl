// The accesses get no aligned version: `line` could not go into it.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned)
        *(__global int4 *)&out[i] = *(__global const int4 *)&in[i];
    else
        vstore4(vload4(0, &in[i]), 0, &out[i]);
    __local int *unused, line[8] __attribute__((aligned(16)));
    if (is_aligned)
        *(__local int4 *)&line[get_local_id(0) * 4] = *(__global const int4 *)&in[i];
    else
        *(__local int4 *)&line[get_local_id(0) * 4] = vload4(0, &in[i]);
    if (is_aligned)
        *(__global int4 *)&out[i + 32] = *(__local int4 *)&line[get_local_id(0) * 4];
    else
        vstore4(*(__local int4 *)&line[get_local_id(0) * 4], 0, &out[i + 32]);
}
