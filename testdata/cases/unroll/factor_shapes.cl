// Loops of unknown length, with bounds at the ends of their types too.
__kernel void k(__global const uint *a, __global uint *out, int n, int low) {
    int i = get_global_id(0);
    uint h = 1, count = i % 7;
    for (int j = i % 5; j <= n; j += 2)
        h = h * 3 + j;
    for (int j = low; j < low + i % 4; j++)
        h = h * 3 + j;
    for (uint j = count; j > 0; j--)
        h = h * 3 + a[j];
    for (uint j = 0; j != count; j++) {
        if (a[i + j] & 1)
            continue;
        h = h * 3 + j;
    }
    __global const uint *p = a + i;
    for (size_t j = 0; j < count; j++, p += 2)
        h = h * 3 + *p;
    int w = 0;
    while (w < n) {
        h = h * 3 + a[w];
        w++;
    }
    for (uchar c = 250 + i % 4; c != count; c++)
        h = h * 3 + c;
    out[i] = h + w;
}
