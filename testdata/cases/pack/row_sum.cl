__kernel void row_sums(__global const float *matrix, __global float *sums, int n) {
    int row = get_global_id(0);
    float sum = 0.0f;
    for (int j = 0; j < n; j++)
        sum += matrix[row * n + j];
    sums[row] = sum;
}
