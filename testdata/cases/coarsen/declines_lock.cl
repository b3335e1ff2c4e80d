// An item that waits for a lock would keep its holder from running.
__kernel void k(__global int *out)
{
    int i = get_global_id(0);
    while (atomic_cmpxchg(&out[i], 1000, 1) == 1000)
        continue;
}
