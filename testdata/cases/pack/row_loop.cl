__kernel void scale(__global const short *restrict in, __global uchar *restrict out, int n) {
    int row = get_global_id(0) * n;
    for (int x = 0; x < n; x++) {
        int at = row + x;
        int level = in[at] * 3 + 128;
        out[at] = clamp(level, 0, 255);
    }
}
