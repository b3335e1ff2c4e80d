// The median of nine 8-bit pixels, by a bubble sort of a private array; the input has a border.
__kernel void median3x3(__global const uchar *in, __global uchar *out, int pitch, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    uchar v[9];
    int n = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            v[n++] = in[(y + dy) * pitch + x + dx];
    for (int pass = 0; pass < 5; pass++)
        for (int j = 0; j < 8 - pass; j++)
            if (v[j] > v[j + 1]) {
                uchar t = v[j];
                v[j] = v[j + 1];
                v[j + 1] = t;
            }
    out[y * width + x] = v[4];
}
