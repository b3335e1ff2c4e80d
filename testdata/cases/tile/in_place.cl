__kernel void project(__global float *a, __global float *r, __global const float *q, int first, int rows, int cols)
{
    int j = get_global_id(0) + first;
    if (j < cols) {
        r[j] = 0.0f;
        for (int i = 0; i < rows; i++)
            r[j] += q[i] * a[i * cols + j];
        for (int i = 0; i < rows; i++)
            a[i * cols + j] -= q[i] * r[j];
    }
}
