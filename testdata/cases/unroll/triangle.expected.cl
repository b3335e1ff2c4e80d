// The bounds of the inner loop are constant only in the copies of the outer one.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0;
    s = a[i] * a[i + 1];
    s = s * 2 + a[i] * a[i + 2];
    s = s * 2 + a[i + 1] * a[i + 2];
    out[i] = s;
}
