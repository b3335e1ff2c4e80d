// Each lane has its own divisor, and an integer that picks a cell by its high bits may wrap.
__kernel void k(__global const int *in, __global int *out, uint seed)
{
    const int i = get_global_id(0);
    const int wrapping = get_global_id(0) + seed;
    const long wide = wrapping;
    out[i] = (i + 100) % (i + 20) + in[(wide >> 40) & 1];
}
