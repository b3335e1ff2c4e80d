// The sum equals the global id, but also counts.
__kernel void k(__global const int *in, __global int *out)
{
    int count = 0;
    int i = get_group_id(0) * get_local_size(0) + count++ + get_local_id(0);
    out[i] = in[i] + count;
}
