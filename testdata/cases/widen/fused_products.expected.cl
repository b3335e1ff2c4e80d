// A driver fuses a product with a sum through a cast to its own type, a comma and a constant ?:,
// and not through any other ?:.
// Launch k with the global size divided by (4, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out, float a, float b, int n)
{
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        *(__global float4 *)&out[i] = (float4)(a) * b + *(__global const float4 *)&in[i];
        *(__global float4 *)&out[i + 256] = *(__global const float4 *)&in[i] * b + a;
        *(__global float4 *)&out[i + 512] = (float4)(a) * b + *(__global const float4 *)&in[i];
        *(__global float4 *)&out[i + 768] = -((float4)(a) * b) + *(__global const float4 *)&in[i];
        *(__global float4 *)&out[i + 1024] =
                *(__global const float4 *)&in[i] +
                (all(i + (int4)(0, 1, 2, 3) < n - 1) ? b * vload4(0, &in[i + 1])
                 : (float4)(i < n - 1 ? b * in[i + 1] : 0.0f,
                            i + 1 < n - 1 ? b * in[i + 1 + 1] : 0.0f,
                            i + 2 < n - 1 ? b * in[i + 2 + 1] : 0.0f,
                            i + 3 < n - 1 ? b * in[i + 3 + 1] : 0.0f));
        float4 operand = *(__global const float4 *)&in[i] * b + a;
        *(__global float4 *)&out[i + 1280] =
                (float4)(((float3)(operand.s0) + (float3)(a)).y,
                         ((float3)(operand.s1) + (float3)(a)).y,
                         ((float3)(operand.s2) + (float3)(a)).y,
                         ((float3)(operand.s3) + (float3)(a)).y) +
                (*(__global const float4 *)&in[i] * b + (float)(size_t)n);
    } else {
        vstore4((float4)(a) * b + vload4(0, &in[i]), 0, &out[i]);
        vstore4(vload4(0, &in[i]) * b + a, 0, &out[i + 256]);
        vstore4((float4)(a) * b + vload4(0, &in[i]), 0, &out[i + 512]);
        vstore4(-((float4)(a) * b) + vload4(0, &in[i]), 0, &out[i + 768]);
        vstore4(vload4(0, &in[i]) +
                (all(i + (int4)(0, 1, 2, 3) < n - 1) ? b * vload4(0, &in[i + 1])
                 : (float4)(i < n - 1 ? b * in[i + 1] : 0.0f,
                            i + 1 < n - 1 ? b * in[i + 1 + 1] : 0.0f,
                            i + 2 < n - 1 ? b * in[i + 2 + 1] : 0.0f,
                            i + 3 < n - 1 ? b * in[i + 3 + 1] : 0.0f)),
                0, &out[i + 1024]);
        float4 operand = vload4(0, &in[i]) * b + a;
        vstore4((float4)(((float3)(operand.s0) + (float3)(a)).y,
                         ((float3)(operand.s1) + (float3)(a)).y,
                         ((float3)(operand.s2) + (float3)(a)).y,
                         ((float3)(operand.s3) + (float3)(a)).y) +
                (vload4(0, &in[i]) * b + (float)(size_t)n),
                0, &out[i + 1280]);
    }
}
