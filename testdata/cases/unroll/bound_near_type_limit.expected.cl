// Looking three trips ahead must not overflow a counter that ends at the top of its type.
// Rewritten by clopt: unroll.
__kernel void k(__global const uint *a, __global uint *out, uint top, int stop) {
    uint i = get_global_id(0);
    uint from = top - i % 10, h = 1;
    {
        uint j = from;
        for (; j < sub_sat(top, 3u); j += 4) {
            h = h * 31u + a[j - from];
            h = h * 31u + a[j + 1 - from];
            h = h * 31u + a[j + 2 - from];
            h = h * 31u + a[j + 3 - from];
        }
        for (; j < top; j++)
            h = h * 31u + a[j - from];
    }
    int start = stop - (int)(i % 7);
    {
        int j = start;
        for (; j < sub_sat(stop, 3); j += 4) {
            h = h * 17u + a[j - start];
            h = h * 17u + a[j + 1 - start];
            h = h * 17u + a[j + 2 - start];
            h = h * 17u + a[j + 3 - start];
        }
        for (; j < stop; j++)
            h = h * 17u + a[j - start];
    }
    out[i] = h;
}
