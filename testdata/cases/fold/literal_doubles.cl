// A device without doubles takes these literals for floats, so no pass may write the type's name.
__kernel void k(__global const float *in, __global float8 *out) {
    int i = get_global_id(0);
    float a = in[i], b = in[i + 1];
    out[i].s0 = 1 ? a : 0.0;
    out[i].s1 = (1 ? a : 0.0) / 3;
    out[i].s2 = a * 1.0 / b;
    out[i].s3 = a > 0.0 ? a : 0.0;
    out[i].s4 = (a > 0.5 ? a : 0.5) / b;
    out[i].s5 = a > 0.1 ? a : 0.1;
    out[i].s6 = a * 0.1 + b;
    out[i].s7 = 1 ? i : 0.5;
}
