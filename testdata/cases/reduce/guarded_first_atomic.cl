// Both updates of c[i] would be gathered, so the test around the first says nothing of the cell.
__kernel void k(__global int *c, __global int *restrict seen, int i, int n) {
    for (int t = 0; t < n; t++) {
        if (i < 5)
            atomic_inc(&c[i]);
        atomic_inc(&c[i]);
        seen[t] = c[7];
    }
}
