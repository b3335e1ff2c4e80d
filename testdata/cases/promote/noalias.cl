// A gather has no footprint to test, so only the user's word helps.
__kernel void k(__global const int *a, __global const int *index, __global int *c, int n) {
    int i = get_global_id(0);
    for (int j = 0; j < n; j++)
        c[i] += a[index[i + j] & 63];
}
