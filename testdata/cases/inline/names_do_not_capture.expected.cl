// The callee's parameters, locals and file-scope names do not mix with the caller's variables of the same name.
__constant int scale = 7;

int spread(int x, int y) {
    int t = x - y;
    return t * scale;
}

__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int x = a[i], y = i, scale2 = 2;
    int spread_t = y - x;
    int t = spread_t * scale;
    int spread_t3 = x - scale2;
    int spread_y = spread_t3 * scale;
    int spread_t2 = t - spread_y;
    out[i] = spread_t2 * scale + t;
}
