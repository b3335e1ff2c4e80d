// Rewritten by clopt: pack.
__kernel void scale(__global const short *restrict in, __global uchar *restrict out, int n) {
    int row = get_global_id(0) * n;
    int x = 0;
    for (; x < (n & -4); x += 4) {
        int4 level = convert_int4(vload4(0, &in[row + x])) * 3 + 128;
        vstore4(convert_uchar4(clamp(level, (int4)(0), (int4)(255))), 0, &out[row + x]);
    }
    for (; x < n; x++) {
        int at = row + x;
        int level = in[at] * 3 + 128;
        out[at] = clamp(level, 0, 255);
    }
}
