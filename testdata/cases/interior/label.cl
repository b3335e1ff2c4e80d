// A jump into a loop skips the start that bounds its counter.
__kernel void k(__global const int *in, __global int *out, int n) {
    int x = get_global_id(0), sum = 0, j = -4;
    if (in[x] > 0)
        goto inside;
    for (j = 0; j < 2; j++) {
    inside:
        sum += in[clamp(x + j, 0, n - 1)] + in[max(x - 1, 0)];
    }
    out[x] = sum;
}
