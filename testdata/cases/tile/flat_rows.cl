// The counter starts at the row. Each trip sets `cell` anew, but `last` passes from trip to trip.
__kernel void flat_rows(__global const int *a, __global int *sums, int n)
{
    int row, k, cell, last = 7, sum = 0;
    row = get_global_id(0);
    for (k = row * n; k < (row + 1) * n; k++) {
        cell = k + 1;
        if (k & 1)
            last = a[cell];
        sum += a[cell] * last;
    }
    sums[row] = sum;
}
