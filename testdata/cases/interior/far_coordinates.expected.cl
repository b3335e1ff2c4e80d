// The coordinates come within one of INT_MAX and INT_MIN, where adding a margin would overflow.
// Rewritten by clopt: interior.
__kernel void k(__global int *out, int seed, int n, int margin) {
    int i = get_global_id(0);
    int s = get_global_id(0) + seed;
    if ((long)s + 2 < n && margin < s) {
        out[i] = 12 - margin;
    } else {
        int top = s < n - 2 ? 1 : 2;
        int bottom = s > margin ? 4 : 8;
        out[i] = top + bottom + (7 - margin);
    }
}
