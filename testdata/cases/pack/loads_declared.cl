// What the statements declare is used later, so the rest of the block goes under the test too.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    int low = in[4 * i] + in[4 * i + 1];
    int high = in[4 * i + 2] + in[4 * i + 3];
    out[i] = low * high;
}
