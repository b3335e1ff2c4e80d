__constant int weights[3] = {1, 2, 1};

__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    const int taps = 2 * RADIUS + 1;
    if (FAST)
        out[i] = in[i] * taps + weights[RADIUS];
    else
        out[i] = 0;
}
