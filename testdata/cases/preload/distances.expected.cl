// The first loop stores beyond the trips that load together, and the second among them.
// Rewritten by clopt: preload.
__kernel void recur(__global uint *a, int n) {
    {
        int k = 0;
        for (; k < (n & -4); k += 4) {
            uint a_ahead[4];
            #pragma unroll
            for (int trip = 0; trip < 4; trip++)
                a_ahead[trip] = a[k + trip];
            #pragma unroll
            for (int trip = 0; trip < 4; trip++)
                a[k + trip + 4] = a_ahead[trip] + 1;
        }
        for (; k < n; k++)
            a[k + 4] = a[k] + 1;
    }
    for (int k = 0; k < n; k++)
        a[k + 3] = a[k] * 5;
}
