// The horizontal shift at which a run of eight pixels matches best.
__kernel void block_match(__global const uchar *left, __global const uchar *right, __global uchar *shift,
                          int pitch, int width, int range)
{
    int x = get_global_id(0), y = get_global_id(1);
    int best = INT_MAX, found = 0;
    for (int d = 0; d < range; d++) {
        int cost = 0;
        for (int k = 0; k < 8; k++)
            cost += abs(left[y * pitch + x + k] - right[y * pitch + x + k + d]);
        if (cost < best) {
            best = cost;
            found = d;
        }
    }
    shift[y * width + x] = found;
}
