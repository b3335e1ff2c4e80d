// A loop that retries a compare-and-swap waits for nobody.
__kernel void k(__global const int *in, volatile __global int *total)
{
    int v = in[get_global_id(0)], seen;
    do
        seen = *total;
    while (atomic_cmpxchg(total, seen, seen + v) != seen);
}
