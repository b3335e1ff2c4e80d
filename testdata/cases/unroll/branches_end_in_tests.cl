// Both branches end in a test, before a barrier in a loop. PoCL 5 may crash on that.
__kernel void k(__global const int *in, __global int *out, int trips) {
    const int i = get_global_id(0);
    for (int trip = 0; trip < trips; trip++) {
        if (in[i] & 1) {
            #pragma unroll
            for (int j = 0; j < 2; j++)
                if (in[trip + j] > in[i])
                    out[i] ^= j + 1;
        } else {
            #pragma unroll
            for (int j = 0; j < 2; j++)
                if (in[trip + j] < in[i])
                    out[i + 32] ^= trip + j;
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
