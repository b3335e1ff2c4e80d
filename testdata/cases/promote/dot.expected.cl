// Rewritten by clopt: promote.
__kernel void dots(__global const int *a, __global int *c, int n) {
    int i = get_global_id(0);
    if (n > 0 && ((size_t)a - (size_t)c) / 4 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a) / 4 >= (ulong)(get_global_offset(0) + get_global_size(0)) * n) {
        int c_sum = c[i];
        for (int k = 0; k < n; k++)
            c_sum += a[i * n + k];
        c[i] = c_sum;
    } else {
        for (int k = 0; k < n; k++)
            c[i] += a[i * n + k];
    }
}
