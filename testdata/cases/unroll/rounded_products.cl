// Written out, the first three loops would have their products rounded. Those of the last are exact.
__constant float weights[3] = {1.0f, 0.3f, 0.9f};

__kernel void k(__global const float *in, __global float *out) {
    const int i = get_global_id(0);
    for (int j = 0; j < 3; j++)
        out[j * 64 + i] = in[i] + weights[j] * 0.7f;
    for (int j = 3; j < 6; j++) {
        float place = 2 * j + 1;
        out[j * 64 + i] = in[i] + place * 0.37f;
    }
    float time = 0.7f;
    for (int j = 6; j < 9; j++) {
        out[j * 64 + i] = in[i] + time * 0.37f;
        time += 0.6f;
    }
    for (int j = 9; j < 12; j++)
        out[j * 64 + i] = in[i] + j * 0.5f;
}
