// The last copy stores 300 in a uchar and names taps[3], and clang warns about both.
__kernel void k(__global const int *in, __global uchar *out) {
    const int i = get_global_id(0);
    const int taps[3] = {in[i], in[i + 1], in[i + 2]};
    for (int j = 0; j < 4; j++) {
        out[i * 4 + j] = j * 100;
        if (j < in[i] % 4)
            out[i * 4 + j] += taps[j];
    }
}
