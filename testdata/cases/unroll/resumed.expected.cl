// A goto lets a later loop go on from the counter that an unrolled one left. Rounding a bound down
// suits only a counter that starts at zero, and size_t may be narrower than long.
// Rewritten by clopt: unroll.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0, j;
    s += a[i];
    s += a[i + 1];
    j = 2;
    if (s > 0)
        goto resume;
    for (j = 0; j < n; j++) {
    resume:
        s += j;
    }
    {
        int x = 1;
        for (; x < sub_sat(n, 3); x += 4) {
            s = s * 2 + x;
            s = s * 2 + (x + 1);
            s = s * 2 + (x + 2);
            s = s * 2 + (x + 3);
        }
        for (; x < n; x++)
            s = s * 2 + x;
    }
    for (long x = 0; x < get_global_id(0) % 3; x++) {
        s++;
        x++;
        if (x >= get_global_id(0) % 3)
            break;
        s++;
        x++;
        if (x >= get_global_id(0) % 3)
            break;
        s++;
        x++;
        if (x >= get_global_id(0) % 3)
            break;
        s++;
    }
    out[i] = s;
}
