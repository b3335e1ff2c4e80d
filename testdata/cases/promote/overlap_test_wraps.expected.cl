// A loop with a huge bound that leaves early.
// Rewritten by clopt: promote.
__kernel void k(__global const int *a, __global int *c, long n) {
    int i = get_global_id(0);
    if (n > 0L && ((size_t)a - (size_t)c - 32) / 4 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a + 32) / 4 >= (ulong)n) {
        int c_sum = c[i + 8];
        for (long t = 0; t < n; t++) { c_sum += a[t]; if (t > 20) break; }
        c[i + 8] = c_sum;
    } else {
        for (long t = 0; t < n; t++) { c[i + 8] += a[t]; if (t > 20) break; }
    }
}
