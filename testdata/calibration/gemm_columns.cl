// A product of column-major matrices, with the sum in a variable.
__kernel void gemm_columns(const int m, const int n, const int depth, const __global float *a,
                           const __global float *b, __global float *c)
{
    const int row = get_global_id(0), column = get_global_id(1);
    float sum = 0.0f;
    for (int k = 0; k < depth; k++)
        sum += a[k * m + row] * b[column * depth + k];
    c[column * m + row] = sum;
}
