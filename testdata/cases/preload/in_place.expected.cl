// With one buffer for both, each trip loads what the one before has stored.
// Rewritten by clopt: preload.
__kernel void shift(__global const int *from, __global int *to, int n) {
    if (((size_t)from - (size_t)to - 4) / 4 >= (size_t)n &&
        ((size_t)to - (size_t)from + 4) / 4 >= (size_t)n) {
        int k = 0;
        for (; k < (n & -4); k += 4) {
            int from_ahead[4];
            #pragma unroll
            for (int trip = 0; trip < 4; trip++)
                from_ahead[trip] = from[k + trip];
            #pragma unroll
            for (int trip = 0; trip < 4; trip++)
                to[k + trip + 1] = from_ahead[trip] ^ (k + trip);
        }
        for (; k < n; k++)
            to[k + 1] = from[k] ^ k;
    } else {
        for (int k = 0; k < n; k++)
            to[k + 1] = from[k] ^ k;
    }
}
