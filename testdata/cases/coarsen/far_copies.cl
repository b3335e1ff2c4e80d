// What a value gains from one strided copy to the next may exceed an int.
__kernel void k(__global long *out)
{
    long big = (long)get_global_id(0) * 65536;
    out[get_global_id(0)] = big;
}
