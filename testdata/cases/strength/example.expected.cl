// Rewritten by clopt: strength.
__kernel void k(__global const float *xs, __global const float *ys, __global float *energy, float size) {
    int i = get_global_id(0);
    float gap = sqrt(xs[i] * xs[i] + ys[i] * ys[i]);
    float base = size / gap;
    energy[i] = (base * base) * (base * base) - base * base;
}
