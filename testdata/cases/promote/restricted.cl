// With restrict no test for overlap is needed, only one that the loop runs.
typedef struct { int low, high; } Pair;

__kernel void k(__global const int *restrict a, __global const int *restrict start,
                __global int *restrict sum, __global Pair *restrict pairs,
                __global int4 *restrict lanes, int n) {
    int i = get_global_id(0);
    int j;
    for (j = 1; j < n; j++)
        sum[i] += a[i + j] * a[0];
    sum[i] += j;
    for (j = 0; j < start[i] % 8; j++) {
        if (a[j] > sum[i])
            sum[i] = a[j];
    }
    for (int m = 0; m < 4; m++) {
        int at = 2 * i;
        pairs[at].low += a[m];
        pairs[at].high -= pairs[at].low;
        lanes[i].x += m;
        lanes[i].yz ^= lanes[i].xx;
        if (a[i + m] > 70)
            return;
    }
}
