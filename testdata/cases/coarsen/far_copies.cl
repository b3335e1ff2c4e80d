// What a value gains from one strided copy to the next may exceed an int, or go all the way round.
__kernel void k(__global long *out)
{
    long big = (long)get_global_id(0) * 65536;
    out[get_global_id(0)] = big;
    if (big < 3000000000L)
        for (int j = 0; j < 2; j++)
            out[get_global_id(0)] += j + 1;
}
