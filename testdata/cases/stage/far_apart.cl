// The elements between two runs are not read, so each run has its own window.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    out[i] = in[i] + in[i + 9];
}
