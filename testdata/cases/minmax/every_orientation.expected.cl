// Each order of comparison and arms maps to the right one of min and max.
__kernel void k(__global const int *a, __global const int *b, __global int8 *out) {
    int i = get_global_id(0);
    int x = a[i], y = b[i];
    int p = x, q = x, r;
    p = min(y, p);
    q = max(q, y);
    r = min(x, y);
    out[i] = (int8)(min(x, y), max(x, y), min(y, x), max(x, y), min(x, y), p, q, r);
}
