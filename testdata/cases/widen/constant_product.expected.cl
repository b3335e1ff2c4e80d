// Once the helper is inlined, the left product is a constant, and still the one that fuses.
float blend(float weight, float x) { return weight * 0.5f + x * 0.3f; }

// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out) {
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    float4 in_loaded = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 in_loaded2 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 out_stored = (float4)(convert_float(3)) * 0.5f + in_loaded * 0.3f +
                        ((float4)(convert_float(7)) * 0.37f + in_loaded2 * 0.7f);
    if (is_aligned)
        *(__global float4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
