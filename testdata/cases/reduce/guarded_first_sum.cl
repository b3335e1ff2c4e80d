// Both updates of c[i] would be gathered, so the test around the first says nothing of the cell.
__kernel void k(__global int *c, int i, int n) {
    for (int t = 0; t < n; t++) {
        if (i < 5)
            c[i] += 1;
        c[i] += c[7] % 4 + 1;
    }
}
