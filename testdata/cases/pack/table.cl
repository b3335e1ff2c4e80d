// `entry` is written out where it is used, and with it a read of the table.
__kernel void k(__global int *out, int n) {
    int row = get_global_id(0) * n;
    int table[4] = {1, 2, row, n};
    for (int j = 0; j < n; j++) {
        int entry = table[j & 3];
        out[row + j] += entry;
    }
}
