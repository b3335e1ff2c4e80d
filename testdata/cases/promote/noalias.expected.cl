// A gather has no footprint to test, so only the user's word helps.
// Rewritten by clopt: promote.
__kernel void k(__global const int *a, __global const int *index, __global int *c, int n) {
    int i = get_global_id(0);
    if (n > 0) {
        int c_sum = c[i];
        for (int j = 0; j < n; j++)
            c_sum += a[index[i + j] & 63];
        c[i] = c_sum;
    }
}
