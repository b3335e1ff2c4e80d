// Volatile local memory is a sign of code that counts on a wave running in step.
__kernel void k(__global int *out, volatile __local int *line)
{
    int lid = get_local_id(0);
    line[lid] = lid;
    out[lid] = line[lid];
}
