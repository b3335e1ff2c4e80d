__kernel void doubled_sums(__global const float *a, __global float *out, int n)
{
    int row = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < n; k++) {
        __typeof__(sum) cell = a[row * n + k];
        sum += cell + cell;
    }
    out[row] = sum;
}
