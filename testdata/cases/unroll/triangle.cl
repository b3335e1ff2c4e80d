// The bounds of the inner loop are constant only in the copies of the outer one.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0, x, y;
    for (x = 0; x < 3; x++)
        for (y = x + 1; y < 3; y++)
            s = s * 2 + a[i + x] * a[i + y];
    out[i] = s;
}
