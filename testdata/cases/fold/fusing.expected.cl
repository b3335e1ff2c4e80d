// No product comes next to a sum through a cast or a comma, or as the arm that a pass has chosen.
// One that the author's constant chooses is next to it already.
float scaled(float v, float gain, int on) { return on ? v * gain : v; }

// Rewritten by clopt: fold, inline, specialize.
__kernel void k(__global const float *in, __global float8 *out, int mode) {
    if (mode == 1) {
        const int i = get_global_id(0);
        float a = in[i], b = in[i + 1], c = in[i + 2];
        out[i].s0 = (float)(a * b) * 1.0f + c;
        out[i].s1 = (float)(a * b * 1.0f) + c;
        out[i].s2 = (a += 1, a * b * 1.0f) + c;
        out[i].s3 = convert_float(a * b) + c;
        out[i].s4 = convert_float(a * b) + c;
        out[i].s5 = (a * b) + c;
        out[i].s6 = c;
    } else {
        const int i = get_global_id(0), is_on = mode > 0;
        float a = in[i], b = in[i + 1], c = in[i + 2];
        out[i].s0 = (float)(a * b) * 1.0f + c;
        out[i].s1 = (float)(a * b * 1.0f) + c;
        out[i].s2 = (a += 1, a * b * 1.0f) + c;
        out[i].s3 = convert_float(a * b) + c;
        out[i].s4 = (is_on ? a * b : a) + c;
        out[i].s5 = (a * b) + c;
        c = mode == 1 ? c : a;
        out[i].s6 = c;
    }
}
