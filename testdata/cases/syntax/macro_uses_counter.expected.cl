// A macro whose body names the loop counter still finds it after unrolling.
#define TAP a[i + j]
#define ADD(v) do { s = s * 2 + (v); } while (0)

__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0, j = 9;
    ADD(a[i]);
    do {
        s = s * 2 + (a[i + 1] + 1);
    } while (0);
    do {
        s = s * 2 + (a[i + 2] + 2);
    } while (0);
    out[i] = s + TAP;
}
