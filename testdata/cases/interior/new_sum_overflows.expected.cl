// The original never computes i + lag where that overflows.
// Rewritten by clopt: interior.
__kernel void k(__global const int *in, __global int *out, int lag, int n) {
    int i = get_global_id(0);
    if (i >= n) return;
    int next = 0;
    if ((long)lag + i < n) {
        next = in[i + lag];
        out[i] = in[i] - next;
    } else {
        if (i < n - lag) next = in[i + lag];
        out[i] = in[i] - next;
    }
}
