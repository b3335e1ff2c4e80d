// An item that polls a flag would keep its setter from running.
__kernel void k(volatile __global int *flags)
{
    for (;;)
        if (flags[get_global_id(0)] != 1000)
            break;
}
