// Each copy of the body becomes a branch that ends in a barrier, on which PoCL 5 may crash.
__kernel void k(__global const int *in, __global int *out, int skipped) {
    __local int tile[16];
    const int i = get_global_id(0);
    int sum = 0, count = 0;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column <= skipped; column++)
            count += in[(i + row + column) % 64];

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (0 != skipped) {
        tile[get_local_id(0)] = 0;
        sum += in[i];
        if (in[i] > 0)
            count++;
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may crash if a barrier ends the branch.
        volatile int spacer = 0;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (1 != skipped) {
        tile[get_local_id(0)] = 1;
        sum += in[i];
        if (in[i] > 1)
            count++;
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may crash if a barrier ends the branch.
        volatile int spacer2 = 0;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (2 != skipped) {
        tile[get_local_id(0)] = 2;
        sum += in[i];
        if (in[i] > 2)
            count++;
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may crash if a barrier ends the branch.
        volatile int spacer3 = 0;
    }
    out[i] = sum * count;
}
