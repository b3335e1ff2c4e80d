// Only the items that are flagged compute i + lag; in the others it would overflow.
__kernel void k(__global int *out, int lag, int n) {
    int i = get_global_id(0);
    int value = 1;
    if ((i & 63) < 2) {
        if (i + lag < n)
            value = 2;
    }
    out[i] = value;
}
