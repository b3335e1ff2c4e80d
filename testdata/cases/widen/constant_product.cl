// Once the helper is inlined, the left product is a constant, and still the one that fuses.
float blend(float weight, float x) { return weight * 0.5f + x * 0.3f; }

__kernel void k(__global const float *in, __global float *out) {
    const int i = get_global_id(0);
    out[i] = blend(convert_float(3), in[i]) + (convert_float(7) * 0.37f + in[i] * 0.7f);
}
