// The index of the second load is stored by the trip before.
__kernel void chase(__global uchar *next, __global const uchar *table, int n) {
    for (int k = 0; k < n; k++)
        next[k + 1] = table[next[k]];
}
