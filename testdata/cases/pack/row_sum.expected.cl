// Rewritten by clopt: pack.
__kernel void row_sums(__global const float *matrix, __global float *sums, int n) {
    int row = get_global_id(0);
    float sum = 0.0f;
    if (n > 0 && (size_t)&matrix[row * n] % 16 == 0) {
        int j = 0;
        for (; j < (n & -4); j += 4) {
            const float4 matrix_lanes = *(__global const float4 *)&matrix[row * n + j];
            sum += matrix_lanes.s0;
            sum += matrix_lanes.s1;
            sum += matrix_lanes.s2;
            sum += matrix_lanes.s3;
        }
        for (; j < n; j++)
            sum += matrix[row * n + j];
    } else {
        for (int j = 0; j < n; j++)
            sum += matrix[row * n + j];
    }
    sums[row] = sum;
}
