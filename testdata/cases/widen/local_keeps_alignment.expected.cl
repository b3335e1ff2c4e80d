// Two lanes need 8 bytes. An attribute that said so would take from the array the 16 of an int4.
// Rewritten by clopt: widen. Launch k with the global size divided by (2, 1, 1) and the local size
// divided by (2, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out)
{
    const size_t first_x = get_global_id(0) * 2 - get_global_offset(0);
    __local int4 tile[4];
    int l = get_local_id(0) * 2;
    const bool is_aligned = ((size_t)in | (size_t)out) % 8 == 0 && get_global_offset(0) % 2 == 0;
    if (is_aligned)
        *(__local int2 *)&((__local int *)tile)[l] = *(__global const int2 *)&in[l];
    else
        *(__local int2 *)&((__local int *)tile)[l] = vload2(0, &in[l]);
    barrier(CLK_LOCAL_MEM_FENCE);
    int2 index = (l + (int2)(0, 1)) / 4;
    int2 out_stored = (int2)(tile[index.s0].y, tile[index.s1].y);
    if (is_aligned)
        *(__global int2 *)&out[first_x] = out_stored;
    else
        vstore2(out_stored, 0, &out[first_x]);
}
