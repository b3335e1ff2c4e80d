// The last item's `y` is the largest int, so no row may be reached by counting it further. The taps
// lie too far apart for the first and the last to cover all rows.
__kernel void k(__global const int *in, __global int *out, int first)
{
    int x = get_global_id(0);
    int y = first + (int)get_global_id(1);
    out[(y - first) * 8 + x] = in[(y - first) * 8 + x] + 2 * in[(y - first + 3) * 8 + x] +
                               3 * in[(y - first + 6) * 8 + x];
}
