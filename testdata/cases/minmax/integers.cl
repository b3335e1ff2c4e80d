// Macros, early returns, chains, vectors, and bounds that are one off.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LIMIT (40 + 2)

int saturate(int v) {
    if (v < -8)
        return -8;
    if (v > 7)
        return 7;
    return v;
}

int within(int v, int max) {
    if (v < 0)
        v = 0;
    return v > max ? max : v;
}

__kernel void k(__global const int4 *a, __global int *out, int width) {
    int i = get_global_id(0);
    int4 v = a[i];
    int x = v.x, y = v.y;
    uint u = v.z;
    out += 16 * i;
    out[0] = MIN(x, LIMIT) * 2;
    out[1] = MIN(MAX(x, 0), 9);
    out[2] = x < 0 ? 0 : x > 15 ? 15 : x;
    out[3] = x >= width ? width - 1 : x;
    out[4] = x < 10 ? x : 9;
    out[5] = saturate(y) + within(x, 9);
    if (y < -5)
        y = -5;
    else if (y > 5)
        y = 5;
    out[6] = y;
    if (x > v.w) {
        // The comments of the first arm stay.
        out[7] = x;
    } else {
        out[7] = v.w;
    }
    v = v < 0 ? 0 : v;
    out[8] = v.x + v.y + v.z + v.w;

    // These are no clamps, since their bounds cross, or may.
    out[9] = x < 0 ? 0 : x > width ? width : x;
    out[10] = MAX(MIN(x, 3), 9);
    u = u > 20u ? 20u : u;
    u = u < u / 2 % 8 + 9 ? u / 2 % 8 + 9 : u;
    out[11] = u;
    // Nor is this, whose upper bound may be loaded only for some work-items.
    out[12] = x < 0 ? 0 : MIN(x, a[x & 63].w & 63);
}
