// Each kind of head that counts.
__kernel void k(__global const uint *a, __global uint *out) {
    int i = get_global_id(0);
    uint h = 1;
    for (int j = 6; j != 0; j -= 3)
        h = h * 3 + a[i + j];
    for (uint s = 4; s; s >>= 1)
        h = h * 3 + a[i + s];
    for (int m = 1; 9 >= m; m = m * 3)
        h = h * 3 + a[i + m];
    for (size_t z = 0; z < 2; ++z)
        h = h * 3 + a[i + z];
    for (int j = 0, step = 8; j < 2; j++, step /= 2)
        h = h * 3 + a[step + j];
    for (int j = 0, at = i; j < 2; j++, at += j)
        h = h * 3 + a[at];
    int w = 0;
    while (w < 2) {
        h = h * 3 + a[i + w];
        w++;
    }
    int d = 5;
    do {
        h = h * 3 + a[i + d];
    } while (++d < 2);
    int left = 2;
    while (left--)
        h = h * 3 + a[i + left];
    const int radius = 1;
    int reach = radius + 1;
    for (int j = 0; j < reach; j++) {
        uint x = a[i + j];
        h += x * x;
    }
    out[i] = h + d + left;
}
