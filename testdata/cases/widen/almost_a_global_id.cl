// In the first group `start` wraps, so `i` is far past the end there and is no global id.
__kernel void k(__global const int *in, __global int *out, int n)
{
    uint start = get_group_id(0) * get_local_size(0) - 2;
    long i = (long)start + 2 + (long)get_local_id(0);
    if (i < n)
        out[i] = in[i];
}
