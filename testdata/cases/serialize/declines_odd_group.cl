// A group of 6 is no whole number of vectors.
__kernel void k(__global int *out)
{
    out[get_global_id(1) * 64 + get_global_id(0)] = get_local_id(0);
}
