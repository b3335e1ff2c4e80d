// The operand of sizeof does not run, so `weight` stays as it is.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    const int row = get_global_id(0);
    int weight = 1;
    uint sum = 0;
    for (int j = 0; j < n; j++)
        sum += in[row * n + j] * weight * sizeof(weight++);
    out[row] = sum;
}
