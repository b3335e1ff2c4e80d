// Loads that can be packed beside those that cannot: skipped, moved or overwritten before their
// turn, or never aligned for all work-items. `a` and `c` are one buffer.
__kernel void k(__global const int *a, __global int *c, __global const int *restrict b, int n) {
    int i = get_global_id(0), row = i * 64;
    int s = 0, at = row, to = row + i % 16;
    for (int j = 0; j < n; j++) {
        int from = row + j;
        c[to] += 1;
        s = s * 3 + a[from] * a[from] + b[i + j] + (j < 2 ? b[j + 4092] : 0);
    }
    for (int j = 0; j < n; j++) {
        s = s * 3 + b[at + j];
        at = row + 4;
    }
    for (int j = 0; j < n; j++) {
        s = s * 3 + b[row + j];
        if (s & 1)
            continue;
        s++;
    }
    s += a[row] * a[row + 1];
    c[to] = s;
    s += a[row + 2] * a[row + 3];
    s += b[at] * b[at + 1];
    at += 4;
    s += b[at + 2] * b[at + 3];
    {
        int first = b[row + 9] - b[row + 8];
        s += first * first;
    }
    int second = b[row + 10] - b[row + 11];
    c[row + 32] = s + second + a[row + 16] + a[row + 17] * a[row + 18] + a[row + 19];
}
