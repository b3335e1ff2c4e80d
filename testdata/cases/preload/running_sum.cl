__kernel void running_sum(__global const float *a, __global float *sum, int n) {
    sum[0] = a[0];
    for (int k = 1; k < n; k++)
        sum[k] = sum[k - 1] + a[k];
}
