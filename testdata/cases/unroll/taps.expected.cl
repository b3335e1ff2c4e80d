__kernel void smooth(__global const int *in, __global int *out) {
    int i = get_global_id(0) + 1;
    int sum = 0;
    sum += in[i - 1];
    sum += in[i] * 2;
    sum += in[i + 1];
    out[i] = sum;
}
