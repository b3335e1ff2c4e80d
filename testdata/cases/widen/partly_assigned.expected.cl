// Each variable is first used where no test decides, and still may have no value. `n` is 0.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    float4 v = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 own[2] = {(float4)(0)};
    float common[2] = {0};
    float last = 0;
    own[0] = v;
    common[0] = 1.0f;
    if (n) {
        own[1] = v + 1.0f;
        if (is_aligned)
            *(__global float4 *)&out[i + 32] = v;
        else
            vstore4(v, 0, &out[i + 32]);
    }
    if (n > 1) {
        common[1] = in[0];
        if (is_aligned)
            *(__global float4 *)&out[i + 64] = v;
        else
            vstore4(v, 0, &out[i + 64]);
    }
    for (int j = 0; j < n; j++)
        last = in[j];
    float4 out_stored = (v > 9.0f ? fabs(own[1]) : own[0]) +
                        (v > 9.0f ? fmax(v, (float4)(common[1])) : (float4)(common[0])) +
                        (v > 9.0f ? fmin(v, (float4)(last)) : (float4)(0.0f));
    if (is_aligned)
        *(__global float4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
