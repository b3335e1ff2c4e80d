// No product comes next to a sum through a cast or a comma, or as the arm that a pass has chosen.
float scaled(float v, float gain, int on) { return on ? v * gain : v; }

__kernel void k(__global const float *in, __global float4 *out) {
    int i = get_global_id(0);
    float a = in[i], b = in[i + 1], c = in[i + 2];
    out[i].x = (float)(a * b) * 1.0f + c;
    out[i].y = (float)(a * b * 1.0f) + c;
    out[i].z = (a += 1, a * b * 1.0f) + c;
    out[i].w = scaled(a, b, 1) + c;
}
