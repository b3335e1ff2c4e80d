// The buffers may be one, so the store cannot wait for the end of its block.
__kernel void k(__global int *out, __global const int *in, __global int *restrict seen) {
    int i = get_global_id(0);
    out[i] = i;
    seen[i] = in[i];
}
