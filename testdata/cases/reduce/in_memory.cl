// The sum is kept in memory, so the loop's loads must not meet it.
__kernel void k(__global const int *in, __global int *out, int n) {
    if (get_global_id(0) != 0)
        return;
    out[2] = 1;
    for (int i = 0; i < n; i++)
        out[2] += in[i];
}
