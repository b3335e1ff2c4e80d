#define WINDOW 3
__kernel void k(__global const int *in, __global int *out) {
    int scratch[WINDOW];
    int i = get_global_id(0);
    for (int k = 0; k < WINDOW; k++)
        scratch[k] = in[i + k];
    out[i] = scratch[0] * scratch[1] - scratch[2];
}
