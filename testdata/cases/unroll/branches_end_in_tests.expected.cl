// Both branches end in a test, before a barrier in a loop. PoCL 5 may crash on that.
__kernel void k(__global const int *in, __global int *out, int trips) {
    const int i = get_global_id(0);
    for (int trip = 0; trip < trips; trip++) {
        if (in[i] & 1) {
            if (in[trip] > in[i])
                out[i] ^= 1;
            if (in[trip + 1] > in[i])
                out[i] ^= 2;
        } else {
            if (in[trip] < in[i])
                out[i + 32] ^= trip;
            if (in[trip + 1] < in[i])
                out[i + 32] ^= trip + 1;

            // PoCL may crash if both branches end in a test.
            volatile int spacer = 0;
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
