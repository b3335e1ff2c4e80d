// The kernel has groups of its own, so only its loops gather. The second makes no update, and so
// must not touch its cell, which lies far outside the buffer.
// Rewritten by clopt: reduce.
__kernel void k(__global const int *in, __global int *hits, int n, int far) {
    int group = get_group_id(0);
    if ((long)get_local_size(0) + n <= 2147483648L &&
        (size_t)in - (size_t)hits - 4 * get_group_id(0) >= 4 &&
        ((size_t)hits - (size_t)in + 4 * get_group_id(0)) / 4 >= (size_t)n) {
        uint hits_own = 0;
        for (int i = get_local_id(0); i < n; i += get_local_size(0)) {
            if (in[i] > 0)
                hits_own += 1;
            else
                hits_own -= in[i];
        }
        if (hits_own != 0)
            atomic_add(&hits[group], (int)hits_own);
    } else {
        for (int i = get_local_id(0); i < n; i += get_local_size(0)) {
            if (in[i] > 0)
                atomic_inc(&hits[group]);
            else
                atomic_sub(&hits[group], in[i]);
        }
    }
    if ((size_t)in - (size_t)hits - 4 * (size_t)far >= 4 &&
        ((size_t)hits - (size_t)in + 4 * (size_t)far) / 4 >= (size_t)n) {
        int hits_own2 = -2147483647 - 1;
        for (int i = 0; i < n; i++)
            if (in[i] > 1000)
                if (i > hits_own2)
                    hits_own2 = i;
        if (hits_own2 != -2147483647 - 1)
            atomic_max(&hits[far], hits_own2);
    } else {
        for (int i = 0; i < n; i++)
            if (in[i] > 1000)
                atomic_max(&hits[far], i);
    }
}
