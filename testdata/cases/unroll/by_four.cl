__kernel void total(__global const int *in, __global int *out, int n) {
    int i = get_global_id(0);
    int sum = 0;
    for (int j = 0; j < n; j++)
        sum += in[i + j];
    out[i] = sum;
}
