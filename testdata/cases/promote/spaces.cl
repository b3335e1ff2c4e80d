// A generic address and a global one of the same cell need not be the same number.
void add(int *total, __global const int *values, int n) {
    for (int j = 0; j < n; j++)
        *total += values[j];
}

__kernel void k(__global int *c, int n) {
    add(c, c, n);
}
