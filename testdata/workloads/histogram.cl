// Histogram of 8-bit pixels: each group counts in local memory, then adds to the total.
#define BINS 64

__kernel void histogram(__global const uchar* pixels, __global uint* bins, int n)
{
    __local uint counts[BINS];
    int lid = get_local_id(0);
    int i = get_global_id(0);

    for (int b = lid; b < BINS; b += get_local_size(0))
        counts[b] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        atomic_inc(&counts[pixels[i] * BINS / 256]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int b = lid; b < BINS; b += get_local_size(0))
        atomic_add(&bins[b], counts[b]);
}
