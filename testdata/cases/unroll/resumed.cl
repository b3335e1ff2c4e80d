// A goto lets a later loop go on from the counter that an unrolled one left. Rounding a bound down
// suits only a counter that starts at zero, and size_t may be narrower than long.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0, j;
    for (j = 0; j < 2; j++)
        s += a[i + j];
    if (s > 0)
        goto resume;
    for (j = 0; j < n; j++) {
    resume:
        s += j;
    }
    for (int x = 1; x < n; x++)
        s = s * 2 + x;
    for (long x = 0; x < get_global_id(0) % 3; x++)
        s++;
    out[i] = s;
}
