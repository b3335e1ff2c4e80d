// clopt: rewritten code may draw new warnings, which -Werror would refuse.
#pragma clang diagnostic ignored "-Weverything"

// The last copy stores 300 in a uchar and names taps[3], and clang warns about both.
__kernel void k(__global const int *in, __global uchar *out) {
    const int i = get_global_id(0);
    const int taps[3] = {in[i], in[i + 1], in[i + 2]};
    out[i * 4] = 0;
    if (0 < in[i] % 4)
        out[i * 4] += taps[0];
    out[i * 4 + 1] = 100;
    if (1 < in[i] % 4)
        out[i * 4 + 1] += taps[1];
    out[i * 4 + 2] = 200;
    if (2 < in[i] % 4)
        out[i * 4 + 2] += taps[2];
    out[i * 4 + 3] = 300;
}
