// Rewritten by clopt: pack.
__kernel void add(__global const float *restrict a, __global const float *restrict b,
                  __global float *restrict out) {
    int j = get_global_id(0) * 4;
    if ((size_t)&a[j] % 16 == 0 && (size_t)&b[j] % 16 == 0 && (size_t)&out[j] % 16 == 0) {
        *(__global float4 *)&out[j] =
                *(__global const float4 *)&a[j] + *(__global const float4 *)&b[j];
    } else {
        out[j] = a[j] + b[j];
        out[j + 1] = a[j + 1] + b[j + 1];
        out[j + 2] = a[j + 2] + b[j + 2];
        out[j + 3] = a[j + 3] + b[j + 3];
    }
}
