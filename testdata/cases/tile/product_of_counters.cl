// The distance between the two subscripts has the outer counter as a factor.
__kernel void k(__global int *cells, int n, int m) {
    for (int j = 0; j < n; j++)
        for (int k = 0; k < m; k++)
            cells[j * k] += cells[n * m + k - j];
}
