// Loops of unknown length, with bounds at the ends of their types too.
// Rewritten by clopt: unroll.
__kernel void k(__global const uint *a, __global uint *out, int n, int low) {
    int i = get_global_id(0);
    uint h = 1, count = i % 7;
    {
        int j = i % 5;
        for (; j < sub_sat(n, 3); j += 6) {
            h = h * 3 + j;
            h = h * 3 + (j + 2);
            h = h * 3 + (j + 4);
        }
        for (; j <= n; j += 2)
            h = h * 3 + j;
    }
    {
        int j = low;
        for (; j < sub_sat(low + i % 4, 2); j += 3) {
            h = h * 3 + j;
            h = h * 3 + (j + 1);
            h = h * 3 + (j + 2);
        }
        for (; j < low + i % 4; j++)
            h = h * 3 + j;
    }
    {
        uint j = count;
        for (; j > 2; j -= 3) {
            h = h * 3 + a[j];
            h = h * 3 + a[j - 1];
            h = h * 3 + a[j - 2];
        }
        for (; j > 0; j--)
            h = h * 3 + a[j];
    }
    {
        uint j = 0;
        for (; j < sub_sat(count, 2u); j += 3) {
            if (!(a[i + j] & 1)) {
                h = h * 3 + j;
            }
            if (!(a[i + (j + 1)] & 1)) {
                h = h * 3 + (j + 1);
            }
            if (!(a[i + (j + 2)] & 1)) {
                h = h * 3 + (j + 2);
            }
        }
        for (; j != count; j++) {
            if (a[i + j] & 1)
                continue;
            h = h * 3 + j;
        }
    }
    __global const uint *p = a + i;
    {
        size_t j = 0;
        for (; j < sub_sat((size_t)count, (size_t)2); j += 3) {
            h = h * 3 + *p;
            p += 2;
            h = h * 3 + *p;
            p += 2;
            h = h * 3 + *p;
            p += 2;
        }
        for (; j < count; j++, p += 2)
            h = h * 3 + *p;
    }
    int w = 0;
    for (; w < sub_sat(n, 2); w += 3) {
        h = h * 3 + a[w];
        h = h * 3 + a[w + 1];
        h = h * 3 + a[w + 2];
    }
    while (w < n) {
        h = h * 3 + a[w];
        w++;
    }
    uchar c = 250 + i % 4;
    for (; c < sub_sat(count, 2u); c += 3) {
        h = h * 3 + c;
        h = h * 3 + (uchar)(c + 1);
        h = h * 3 + (uchar)(c + 2);
    }
    for (; c != count; c++)
        h = h * 3 + c;
    out[i] = h + w;
}
