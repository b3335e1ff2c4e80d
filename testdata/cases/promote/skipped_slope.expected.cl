// The inner loop has no trips, so the pitch is never loaded, and the test may not load it either.
__kernel void k(__global const int *a, __global int *c, __constant int *pitches, int n, int none,
                int far) {
    int i = get_global_id(0);
    if (n > 0 && none > 0 && pitches[far] >= 0 &&
            ((size_t)&c[i] < (size_t)&a[0] ||
            (size_t)&a[(n - 1) * pitches[far] + (none - 1)] < (size_t)&c[i])) {
        int c_sum = c[i];
        for (int y = 0; y < n; y++) {
            c_sum += y;
            const int pitches_value = pitches[far];
            for (int x = 0; x < none; x++)
                c_sum += a[y * pitches_value + x];
        }
        c[i] = c_sum;
    } else {
        for (int y = 0; y < n; y++) {
            c[i] += y;
            for (int x = 0; x < none; x++)
                c[i] += a[y * pitches[far] + x];
        }
    }
}
