__kernel void dots(__global const int *a, __global int *c, int n) {
    int i = get_global_id(0);
    if (n > 0 &&
            ((size_t)&c[i] < (size_t)&a[i * n] || (size_t)&a[i * n + (n - 1)] < (size_t)&c[i])) {
        int c_sum = c[i];
        for (int k = 0; k < n; k++)
            c_sum += a[i * n + k];
        c[i] = c_sum;
    } else {
        for (int k = 0; k < n; k++)
            c[i] += a[i * n + k];
    }
}
