// Inside the loop over j, the bound of i would be that counter.
__kernel void k(__global const int *restrict a, __global int *restrict sums, int j) {
    for (int i = 0; i < j; i++)
        for (int j = 0; j < 4; j++)
            sums[i] += a[j * 16 + i];
}
