// A packed byte loop computes in int and finishes the elements left over.
// Rewritten by clopt: pack.
__kernel void k(__global const uchar *restrict a, __global const uchar *restrict b, __global uchar *restrict out, int n) {
    int row = get_global_id(0) * n;
    if ((size_t)&a[row] % 4 == 0 && (size_t)&b[row] % 4 == 0 && (size_t)&out[row] % 4 == 0) {
        int j = 0;
        for (; j < (n & -4); j += 4) {
            *(__global uchar4 *)&out[row + j] =
                    convert_uchar4((convert_int4(*(__global const uchar4 *)&a[row + j]) +
                                    convert_int4(*(__global const uchar4 *)&b[row + j]) + 1) >> 1);
        }
        for (; j < n; j++)
            out[row + j] = (a[row + j] + b[row + j] + 1) >> 1;
    } else {
        for (int j = 0; j < n; j++)
            out[row + j] = (a[row + j] + b[row + j] + 1) >> 1;
    }
}
