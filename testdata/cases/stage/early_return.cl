// The items that leave must not have their cells written.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    if (in[i] < 0)
        return;
    out[i] = 1;
}
