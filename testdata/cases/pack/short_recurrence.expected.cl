// A loop that reads its own output from a run-time distance below four cannot go four at a time.
// Rewritten by clopt: pack.
__kernel void k(__global int *restrict data, int n, int lag) {
    __global int *row = data + get_global_id(0) * n;
    if ((n <= 0 || 2 * (long)lag >= n) && lag < n && (size_t)&row[lag - lag] % 16 == 0 &&
        (size_t)&row[lag] % 16 == 0) {
        int j = lag;
        for (; j < sub_sat(n, 3); j += 4) {
            *(__global int4 *)&row[j] = *(__global int4 *)&row[j - lag] + *(__global int4 *)&row[j];
        }
        for (; j < n; j++)
            row[j] = row[j - lag] + row[j];
    } else {
        for (int j = lag; j < n; j++)
            row[j] = row[j - lag] + row[j];
    }
}
