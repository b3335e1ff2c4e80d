// Rewritten by clopt: unroll.
__kernel void total(__global const int *in, __global int *out, int n) {
    int i = get_global_id(0);
    int sum = 0;
    int j = 0;
    for (; j < (n & -4); j += 4) {
        sum += in[i + j];
        sum += in[i + (j + 1)];
        sum += in[i + (j + 2)];
        sum += in[i + (j + 3)];
    }
    for (; j < n; j++)
        sum += in[i + j];
    out[i] = sum;
}
