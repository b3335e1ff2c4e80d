// Compare-and-swap, and an extremum with its position.
#define SWAP(p, q) do { int held = p; p = q; q = held; } while (0)

__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int v[4] = {a[i], a[i + 1], a[i + 2], a[i + 3]};
    int best = INT_MAX, index = 0, before = 0, large = 16777217, t;
    for (int j = 0; j < 4; j++)
        if (v[j] < best) {
            before = best;
            best = v[j];
            index = j;
        }
    if (v[3] > before) {
        before = v[3];
        large = best * 0.5f;
    }
    for (int j = 0; j < 3; j++)
        if (v[j + 1] < v[j]) {
            int swap = v[j];
            v[j] = v[j + 1];
            v[j + 1] = swap;
        }
    if (v[0] > v[1]) {
        t = v[1];
        v[1] = v[0];
        v[0] = t;
    }
    if (v[2] < v[1])
        SWAP(v[1], v[2]);
    vstore4(vload4(0, v), 2 * i, out);
    vstore4((int4)(best, index, before, large), 2 * i + 1, out);
}
