// Rewritten by clopt: widen. Launch scale with the global size divided by (4, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void scale(__global const float *in, __global float *out, float gain, int n)
{
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (i + 3 < n && ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0) {
        float4 v = *(__global const float4 *)&in[i] * gain;
        v = v < 0.0f ? (float4)(0.0f) : v; // cut off below
        *(__global float4 *)&out[i] = v;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (i + lane >= n)
                continue;
            float v = in[i + lane] * gain;
            if (v < 0.0f)
                v = 0.0f;
            out[i + lane] = v;
        }
    }
}
