// Once a loop over the items is unrolled, it can no longer be limited to a block.
__kernel void k(__global const int *in, __global int *out, int length) {
    int i = get_global_id(0), sum = 0;
    for (int t = 0; t < length; t++)
        sum += in[i + t];
    out[i] = sum;
}
