// Blocks of half the group would not fit in local memory.
__kernel void k(__global const long16 *in, __global long *out) {
    int i = get_global_id(0);
    long16 sum = 0;
    for (int t = 0; t < 48; t++)
        sum += in[i * 48 + t];
    out[i] = sum.s0;
}
