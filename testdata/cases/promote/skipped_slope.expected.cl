// The inner loop has no trips, so the pitch is never loaded, and the test may not load it either.
// Rewritten by clopt: promote.
__kernel void k(__global const int *a, __global int *c, __constant int *pitches, int n, int none,
                int far) {
    int i = get_global_id(0);
    for (int y = 0; y < n; y++) {
        c[i] += y;
        if (none > 0) {
            const int pitches_value = pitches[far];
            for (int x = 0; x < none; x++)
                c[i] += a[y * pitches_value + x];
        }
    }
}
