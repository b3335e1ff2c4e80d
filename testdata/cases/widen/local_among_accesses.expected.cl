// The accesses get no aligned version: `line` could not go into it.
// Launch k with the global size divided by (4, 1, 1) and the local size divided by (4, 1, 1); the
// old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    vstore4(vload4(0, &in[i]), 0, &out[i]);
    __local int *unused, line[8] __attribute__((aligned(16)));
    *(__local int4 *)&line[get_local_id(0) * 4] = vload4(0, &in[i]);
    vstore4(*(__local int4 *)&line[get_local_id(0) * 4], 0, &out[i + 32]);
}
