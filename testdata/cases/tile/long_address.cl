// Each step of the address uses the last one twice, which must not double the work.
__kernel void long_address(__global const float *in, __global float *out)
{
    int x = get_global_id(0);
    float sum = 0;
    for (int d = 0; d < 5; d++) {
        int a0 = 30 * (x + d);
        int a1 = a0 / 2 + a0 / 3, a2 = a1 / 2 + a1 / 2;
        int a3 = a2 / 2 + a2 / 3, a4 = a3 / 2 + a3 / 2;
        int a5 = a4 / 2 + a4 / 3, a6 = a5 / 2 + a5 / 2;
        int a7 = a6 / 2 + a6 / 3, a8 = a7 / 2 + a7 / 2;
        int a9 = a8 / 2 + a8 / 3, a10 = a9 / 2 + a9 / 2;
        int a11 = a10 / 2 + a10 / 3, a12 = a11 / 2 + a11 / 2;
        int a13 = a12 / 2 + a12 / 3, a14 = a13 / 2 + a13 / 2;
        int a15 = a14 / 2 + a14 / 3, a16 = a15 / 2 + a15 / 2;
        int a17 = a16 / 2 + a16 / 3, a18 = a17 / 2 + a17 / 2;
        int a19 = a18 / 2 + a18 / 3, a20 = a19 / 2 + a19 / 2;
        int a21 = a20 / 2 + a20 / 3, a22 = a21 / 2 + a21 / 2;
        int a23 = a22 / 2 + a22 / 3, a24 = a23 / 2 + a23 / 2;
        int a25 = a24 / 2 + a24 / 3, a26 = a25 / 2 + a25 / 2;
        int a27 = a26 / 2 + a26 / 3, a28 = a27 / 2 + a27 / 2;
        int a29 = a28 / 2 + a28 / 3, a30 = a29 / 2 + a29 / 2;
        int a31 = a30 / 2 + a30 / 3, a32 = a31 / 2 + a31 / 2;
        sum += in[a32];
    }
    out[x] = sum;
}
