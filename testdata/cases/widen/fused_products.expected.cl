// A driver fuses a product with a sum through a cast to its own type, a comma and a constant ?:,
// and not through any other ?:.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out, float a, float b, int n)
{
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    float4 in_loaded = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 out_stored = (float4)(a) * b + in_loaded;
    if (is_aligned)
        *(__global float4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
    float4 in_loaded2 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 out_stored2 = in_loaded2 * b + a;
    if (is_aligned)
        *(__global float4 *)&out[i + 256] = out_stored2;
    else
        vstore4(out_stored2, 0, &out[i + 256]);
    float4 in_loaded3 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 out_stored3 = (float4)(a) * b + in_loaded3;
    if (is_aligned)
        *(__global float4 *)&out[i + 512] = out_stored3;
    else
        vstore4(out_stored3, 0, &out[i + 512]);
    float4 in_loaded4 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 out_stored4 = -((float4)(a) * b) + in_loaded4;
    if (is_aligned)
        *(__global float4 *)&out[i + 768] = out_stored4;
    else
        vstore4(out_stored4, 0, &out[i + 768]);
    float4 in_loaded5 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 out_stored5 = in_loaded5 +
                         (all(i + (int4)(0, 1, 2, 3) < n - 1) ? b * vload4(0, &in[i + 1])
                          : (float4)(i < n - 1 ? b * in[i + 1] : 0.0f,
                                     i + 1 < n - 1 ? b * in[i + 1 + 1] : 0.0f,
                                     i + 2 < n - 1 ? b * in[i + 2 + 1] : 0.0f,
                                     i + 3 < n - 1 ? b * in[i + 3 + 1] : 0.0f));
    if (is_aligned)
        *(__global float4 *)&out[i + 1024] = out_stored5;
    else
        vstore4(out_stored5, 0, &out[i + 1024]);
    float4 in_loaded6 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 operand = in_loaded6 * b + a;
    float4 in_loaded7 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
    float4 out_stored6 = (float4)(((float3)(operand.s0) + (float3)(a)).y,
                                  ((float3)(operand.s1) + (float3)(a)).y,
                                  ((float3)(operand.s2) + (float3)(a)).y,
                                  ((float3)(operand.s3) + (float3)(a)).y) +
                         (in_loaded7 * b + (float)(size_t)n);
    if (is_aligned)
        *(__global float4 *)&out[i + 1280] = out_stored6;
    else
        vstore4(out_stored6, 0, &out[i + 1280]);
}
