// A float comparison with NaN picks the second arm, whichever operand is the NaN.
__kernel void k(__global const float *a, __global const float *b, __global float4 *out) {
    int i = get_global_id(0);
    float x = a[i], y = b[i];
    float m = x;
    m = y > m ? y : m;
    out[i] = (float4)(x < y ? x : y, x >= y ? y : x, m, !(x < y) ? x : y);
}
