__kernel void smooth(__global const int *in, __global int *out) {
    int i = get_global_id(0) + 1;
    int sum = 0;
    for (int j = -1; j <= 1; j++)
        sum += in[i + j] * (2 - j * j);
    out[i] = sum;
}
