__kernel void add(__global const float *restrict a, __global const float *restrict b,
                  __global float *restrict out) {
    int j = get_global_id(0) * 4;
    out[j] = a[j] + b[j];
    out[j + 1] = a[j + 1] + b[j + 1];
    out[j + 2] = a[j + 2] + b[j + 2];
    out[j + 3] = a[j + 3] + b[j + 3];
}
