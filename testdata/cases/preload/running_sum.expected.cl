// Rewritten by clopt: preload.
__kernel void running_sum(__global const float *a, __global float *sum, int n) {
    sum[0] = a[0];
    if (((size_t)a - (size_t)sum) / 4 >= (size_t)n - 1 &&
        ((size_t)sum - (size_t)a) / 4 >= (size_t)n - 1) {
        int k = 1;
        for (; k < sub_sat(n, 15); k += 16) {
            float a_ahead[16];
            #pragma unroll
            for (int trip = 0; trip < 16; trip++)
                a_ahead[trip] = a[k + trip];
            #pragma unroll
            for (int trip = 0; trip < 16; trip++)
                sum[k + trip] = sum[k + trip - 1] + a_ahead[trip];
        }
        for (; k < n; k++)
            sum[k] = sum[k - 1] + a[k];
    } else {
        for (int k = 1; k < n; k++)
            sum[k] = sum[k - 1] + a[k];
    }
}
