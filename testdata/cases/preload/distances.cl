// The first loop stores beyond the trips that load together, and the second among them.
__kernel void recur(__global uint *a, int n) {
    for (int k = 0; k < n; k++)
        a[k + 4] = a[k] + 1;
    for (int k = 0; k < n; k++)
        a[k + 3] = a[k] * 5;
}
