// Each product would be rounded once its factors are constants, or leave the sum to the other one.
float offset(const float by) { return by * 0.1f - 1.0f; }

// Rewritten by clopt: specialize, inline.
__kernel void k(__global const float *in, __global float *out, int steps, float gain) {
    if (steps == 10 && gain == 2.0f) {
        const int i = get_global_id(0);
        out[i] = convert_float(10) * 0.1f - 1.0f;
        out[i + 64] = 2.0f - 0.1f * convert_float(20);
        out[i + 128] = convert_float(10.0f) * 0.1f - 1.0f;
        out[i + 192] = convert_float(2.0f) * 0.25f + in[i] * in[i + 64];
        out[i + 256] = ((float2)(0.1f, 0.3f) * convert_float(10) - 1.0f).x;
        out[i + 320] = 10 * 0.1f - 1.0f;
    } else {
        const int i = get_global_id(0), twice = 2 * steps;
        out[i] = steps * 0.1f - 1.0f;
        out[i + 64] = 2.0f - 0.1f * twice;
        out[i + 128] = offset(10.0f);
        out[i + 192] = gain * 0.25f + in[i] * in[i + 64];
        out[i + 256] = ((float2)(0.1f, 0.3f) * steps - 1.0f).x;
        out[i + 320] = 10 * 0.1f - 1.0f;
    }
}
