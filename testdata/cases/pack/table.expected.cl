// `entry` is written out where it is used, and with it a read of the table.
// Rewritten by clopt: pack.
__kernel void k(__global int *out, int n) {
    int row = get_global_id(0) * n;
    int table[4] = {1, 2, row, n};
    if ((size_t)&out[row] % 16 == 0) {
        int j = 0;
        for (; j < (n & -4); j += 4) {
            *(__global int4 *)&out[row + j] +=
                    (int4)(table[j & 3], table[(j + 1) & 3], table[(j + 2) & 3],
                           table[(j + 3) & 3]);
        }
        for (; j < n; j++) {
            int entry = table[j & 3];
            out[row + j] += entry;
        }
    } else {
        for (int j = 0; j < n; j++) {
            int entry = table[j & 3];
            out[row + j] += entry;
        }
    }
}
