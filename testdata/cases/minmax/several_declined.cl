// Branches that look like a swap or a search, but do more.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int x = a[i], y = a[i + 1], kept = 0, gap = 0, at = i & 3;
    int v[4] = {3, 0, 1, 2};
    out += 8 * i;
    if (y < x) {
        kept = x;
        x = y;
        y = kept;
    }
    if (v[at] < at) {
        int t = at;
        at = v[at];
        v[at] = t;
    }
    if (a[i + 2] < x) {
        char narrow = x * 1;
        x = a[i + 2];
        y = narrow;
    }
    int wide = x * 100, other = y * 100;
    if (other < wide) {
        char narrow = wide;
        wide = other;
        other = narrow;
    }
    if (a[i + 3] > y) {
        y = a[i + 3];
        gap = y - x;
    }
    int next = i;
    if (a[next] > x) {
        x = a[next];
        next = 0;
    }
    if (a[i + 1] > y) {
        y = a[i + 1];
        out[7] = 1;
    }
    if (gap > kept) {
        kept = gap;
        next = at++;
    }
    vstore4((int4)(x, y, kept, gap), 0, out);
    vstore3((int3)(at + v[0] + 4 * v[1], next, wide + other), 0, out + 4);
}
