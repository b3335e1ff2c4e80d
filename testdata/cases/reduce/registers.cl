// The kernel has groups of its own, so only its loops gather. The second makes no update, and so
// must not touch its cell, which lies far outside the buffer.
__kernel void k(__global const int *in, __global int *hits, int n, int far) {
    int group = get_group_id(0);
    for (int i = get_local_id(0); i < n; i += get_local_size(0)) {
        if (in[i] > 0)
            atomic_inc(&hits[group]);
        else
            atomic_sub(&hits[group], in[i]);
    }
    for (int i = 0; i < n; i++)
        if (in[i] > 1000)
            atomic_max(&hits[far], i);
}
