// Each copy of the body becomes a branch that ends in a barrier, on which PoCL 5 may crash.
__kernel void k(__global const int *in, __global int *out, int skipped) {
    __local int tile[16];
    const int i = get_global_id(0);
    int sum = 0, count = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column <= skipped; column++)
            count += in[(i + row + column) % 64];
    #pragma unroll
    for (int step = 0; step < 3; step++) {
        if (step != skipped) {
            tile[get_local_id(0)] = step;
            sum += in[i];
            if (in[i] > step)
                count++;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    out[i] = sum * count;
}
