__kernel void k(__global const float *in, __global const float4 *wide, __global float *out) {
    int i = get_global_id(0), n = 0;
    __global float *row = out + i * 12;
    float x = in[i];
    row[0] = 2.0f / pow(x, 3);
    row[1] = pown(-x, -3);
    row[2] = powr(x, 1.5f) + pow(x, -0.5f) + pow(x, -2.5f);
    row[3] = pow(2.0f, x) + pow(10.0f, x - 1.0f);
    row[4] = pow(x + 0.5f, 1.0f) * pow(x, 0.0f);
    row[5] = pow(i + 1, 2.0f) / 4096;
    row[6] = pow(pow(x - 3.0f, 2.0f) + x, 3.0f);
    row[7] = pown(wide[i], (int4)(7)).w;
    // Only the first work-item may read this cell, so the load stays under its test.
    row[8] = i == 0 ? pow(in[i * 100000 + 1], 3.0f) : 0.0f;
    row[9] = (x += 1.0f, pow(x * x + 1.0f, 2.0f));
    row[10] = pow(in[n++], 2.0f);
    row[11] = pow(x, 0.3f) + pown(x / 3, 17) + n;
}
