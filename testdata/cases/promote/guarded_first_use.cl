// A variable stands for c[i] whether or not the test around its first use holds.
__kernel void k(__global int *c, __global const int *a, int i, int n) {
    for (int t = 0; t < n; t++) {
        if (i < 5)
            c[i] += 1;
        c[i] += c[7] % 4 + 1;
    }
    c[i + 20] = 0;
    for (int t = 0; t < n; t++) {
        if (i < 5)
            c[i + 20] += t;
        c[27 + t] += 1;
    }
    int id = get_global_id(0) + 45;
    for (int t = 0; t < n; t++) {
        if (id < i)
            c[id] += 1;
        c[id] += a[40 + t] % 4 + 1;
    }
}
