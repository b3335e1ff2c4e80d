// Copies of a body must not repeat its label, and a loop pragma must not outlive its loop.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0;
    for (int j = 0; j < 2; j++) {
        if (a[i + j] < 0) goto next;
        s += a[i + j];
next:
        s *= 2;
    }
    s += a[i];
    s += a[i + 1] ^ 1;
    out[i] = s;
}
