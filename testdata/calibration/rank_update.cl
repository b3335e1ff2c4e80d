// C = beta * C + alpha * A * A', accumulating in global memory.
__kernel void rank_update(__global float *a, __global float *c, float alpha, float beta, int m, int n)
{
    int j = get_global_id(0), i = get_global_id(1);
    if (i < n && j < n) {
        c[i * n + j] *= beta;
        int k;
        for (k = 0; k < m; k++)
            c[i * n + j] += alpha * a[i * m + k] * a[j * m + k];
    }
}
