// Clamps, selects, fix-ups, skipped neighbours and wrap-around, in and out of loops.
// Rewritten by clopt: interior.
__kernel void k(__global const int *in, __global int *out, int w, int h, int r) {
    int x = get_global_id(0), y = get_global_id(1);
    if ((long)x + 1 < w && (long)y + 2 < h && x >= 3 && x >= r && (long)x + r < w && y >= 1) {
        int c = y * w + x;
        int sum = in[c - 1] + 2 * in[c + w];
        for (int dx = -r; dx <= r; dx++) {
            int sx = x + dx;
            sum = 3 * sum % 1000 + in[y * w + sx];
        }
        for (int row = y + 2; row > y - 2; row--)
            if (in[c] > 0)
                sum += in[row * w + x];
        for (int i = x - 3; i < x + 2; i++)
            sum ^= in[i];
        int sy = y - 1;
        out[c] = sum + in[sy * w + (x - 1)];
    } else {
        if (x < w && y < h) {
            int c = y * w + x;
            int sum = in[x == 0 ? c : c - 1] + 2 * in[y != h - 1 ? c + w : c];
            for (int dx = -r; dx <= r; dx++) {
                int sx = x + dx;
                if (sx < 0)
                    sx = -sx % w;
                else if (sx >= w)
                    sx = w - 1;
                sum = 3 * sum % 1000 + in[y * w + sx];
            }
            for (int row = y + 2; row > y - 2; row--)
                if (row >= 0 && row < h && in[c] > 0)
                    sum += in[row * w + x];
            for (int i = max(x - 3, 0); i < min(x + 2, w); i++)
                sum ^= in[i];
            int sy = y - 1;
            sy = min(max(sy, 0), h - 1);
            out[c] = sum + in[sy * w + (w + x - 1) % w];
        }
    }
}
