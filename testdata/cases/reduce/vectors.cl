// Vectors of each kind of integer, in a while loop.
__kernel void k(__global const int4 *in, __global int4 *out, int n)
{
    int4 sum = (int4)(1, 2, 3, 4);
    uint4 bits = ~0u;
    char3 product = 1;
    uchar2 count = 0;
    int i = 0;
    while (i != n) {
        sum -= in[i] >> 8;
        sum += i;
        bits = (as_uint4(in[i]) | 0xfff0u) & bits;
        product *= (char3)(1, -1, i == 5 ? 3 : 1);
        count++;
        i++;
    }
    out[0] = sum;
    out[1] = as_int4(bits);
    out[2] = (int4)(convert_int3(product), count.y);
}
