// A variable stands for c[i] whether or not the test around its first use holds.
// Rewritten by clopt: promote.
__kernel void k(__global int *c, __global const int *a, int i, int n) {
    if (n > 0 && (i <= 6 || i >= 8)) {
        int c_sum = c[i];
        for (int t = 0; t < n; t++) {
            if (i < 5)
                c_sum += 1;
            c_sum += c[7] % 4 + 1;
        }
        c[i] = c_sum;
    } else {
        for (int t = 0; t < n; t++) {
            if (i < 5)
                c[i] += 1;
            c[i] += c[7] % 4 + 1;
        }
    }
    c[i + 20] = 0;
    if (i <= 6 || (long)n + 6 < i) {
        int c_sum2 = c[i + 20];
        for (int t = 0; t < n; t++) {
            if (i < 5)
                c_sum2 += t;
            c[27 + t] += 1;
        }
        c[i + 20] = c_sum2;
    } else {
        for (int t = 0; t < n; t++) {
            if (i < 5)
                c[i + 20] += t;
            c[27 + t] += 1;
        }
    }
    int id = get_global_id(0) + 45;
    if (n > 0 && (long)(get_global_offset(0) + get_global_size(0)) <= 2147483603 &&
        ((size_t)a - (size_t)c - 20) / 4 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a + 20) / 4 >= (size_t)n) {
        int c_sum3 = c[id];
        for (int t = 0; t < n; t++) {
            if (id < i)
                c_sum3 += 1;
            c_sum3 += a[40 + t] % 4 + 1;
        }
        c[id] = c_sum3;
    } else {
        for (int t = 0; t < n; t++) {
            if (id < i)
                c[id] += 1;
            c[id] += a[40 + t] % 4 + 1;
        }
    }
}
