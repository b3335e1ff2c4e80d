// Rewritten by clopt: strength.
__kernel void k(__global const float *in, __global const float4 *wide, __global float *out) {
    int i = get_global_id(0), n = 0;
    __global float *row = out + i * 12;
    float x = in[i];
    row[0] = 2.0f / (x * x * x);
    row[1] = 1.0f / (-x * -x * -x);
    row[2] = x * sqrt(x) + rsqrt(x) + 1.0f / (x * x * sqrt(x));
    row[3] = exp2(x) + exp10(x - 1.0f);
    row[4] = x + 0.5f;
    float base = (float)(i + 1);
    row[5] = base * base / 4096;
    float base2 = x - 3.0f;
    float base3 = base2 * base2 + x;
    row[6] = base3 * base3 * base3;
    float4 base4 = wide[i];
    row[7] = ((base4 * base4 * base4) * (base4 * base4 * base4) * base4).w;
    // Only the first work-item may read this cell, so the load stays under its test.
    row[8] = i == 0 ? in[i * 100000 + 1] * in[i * 100000 + 1] * in[i * 100000 + 1] : 0.0f;
    row[9] = (x += 1.0f, (x * x + 1.0f) * (x * x + 1.0f));
    row[10] = pow(in[n++], 2.0f);
    row[11] = pow(x, 0.3f) + pown(x / 3, 17) + n;
}
