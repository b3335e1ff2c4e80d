// The buffers may be one, and the second trip loads what the first has stored.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    for (int t = 0; t < 2; t++)
        out[i] = in[i] + 1;
}
