__kernel void dots(__global const int *a, __global int *c, int n) {
    int i = get_global_id(0);
    for (int k = 0; k < n; k++)
        c[i] += a[i * n + k];
}
