// Both updates of c[i] would be gathered, so the test around the first says nothing of the cell.
// Rewritten by clopt: reduce.
__kernel void k(__global int *c, __global int *restrict seen, int i, int n) {
    if (i <= 6 || i >= 8) {
        uint c_own = 0;
        for (int t = 0; t < n; t++) {
            if (i < 5)
                c_own += 1;
            c_own += 1;
            seen[t] = c[7];
        }
        if (c_own != 0)
            atomic_add(&c[i], (int)c_own);
    } else {
        for (int t = 0; t < n; t++) {
            if (i < 5)
                atomic_inc(&c[i]);
            atomic_inc(&c[i]);
            seen[t] = c[7];
        }
    }
}
