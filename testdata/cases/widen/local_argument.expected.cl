// A __local argument is moved up to a vector's boundary, within the room that the rule adds.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly; give line 16 more bytes.
__kernel void k(__global const int *in, __global int *out, __local int *line)
{
    line = (__local int *)(((size_t)line + 15) & ~(size_t)15);
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int lid = get_local_id(0) * 4;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned)
        *(__local int4 *)&line[496 + lid] = *(__global const int4 *)&in[first_x];
    else
        *(__local int4 *)&line[496 + lid] = vload4(0, &in[first_x]);
    barrier(CLK_LOCAL_MEM_FENCE);
    int4 out_stored = (*(__local int4 *)&line[511 - (lid + 3)]).s3210;
    if (is_aligned)
        *(__global int4 *)&out[first_x] = out_stored;
    else
        vstore4(out_stored, 0, &out[first_x]);
}
