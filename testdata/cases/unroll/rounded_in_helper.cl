// A driver inlines the helper, and would then round its product in each copy.
float tap(float value, int place) { return value + place * 0.37f; }
void add(float *sum, int place) { *sum += place * 0.37f; }

__kernel void k(__global const float *in, __global float *out) {
    const int i = get_global_id(0);
    float sum = 0;
    for (int j = 7; j < 10; j++)
        sum += tap(in[i + j], j);
    for (int j = 7; j < 10; j++)
        add(&sum, j);
    for (int j = 7; j < 10; j++) {
        const int at = i + j;
        sum += tap(in[at], at - i);
    }
    out[i] = sum;
}
