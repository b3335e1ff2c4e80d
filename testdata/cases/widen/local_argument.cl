// A __local argument is moved up to a vector's boundary, within the room that the rule adds.
__kernel void k(__global const int *in, __global int *out, __local int *line)
{
    int lid = get_local_id(0);
    line[496 + lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = line[511 - lid];
}
