// Each variable is first used where no test decides, and still may have no value. `n` is 0.
// Launch k with the global size divided by (4, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        float4 v = *(__global const float4 *)&in[i];
        float4 own[2] = {(float4)(0)};
        float common[2] = {0};
        float last = 0;
        own[0] = v;
        common[0] = 1.0f;
        if (n) {
            own[1] = v + 1.0f;
            *(__global float4 *)&out[i + 32] = v;
        }
        if (n > 1) {
            common[1] = in[0];
            *(__global float4 *)&out[i + 64] = v;
        }
        for (int j = 0; j < n; j++)
            last = in[j];
        *(__global float4 *)&out[i] = (v > 9.0f ? fabs(own[1]) : own[0]) +
                                      (v > 9.0f ? fmax(v, (float4)(common[1]))
                                       : (float4)(common[0])) +
                                      (v > 9.0f ? fmin(v, (float4)(last)) : (float4)(0.0f));
    } else {
        float4 v = vload4(0, &in[i]);
        float4 own[2] = {(float4)(0)};
        float common[2] = {0};
        float last = 0;
        own[0] = v;
        common[0] = 1.0f;
        if (n) {
            own[1] = v + 1.0f;
            vstore4(v, 0, &out[i + 32]);
        }
        if (n > 1) {
            common[1] = in[0];
            vstore4(v, 0, &out[i + 64]);
        }
        for (int j = 0; j < n; j++)
            last = in[j];
        vstore4((v > 9.0f ? fabs(own[1]) : own[0]) +
                (v > 9.0f ? fmax(v, (float4)(common[1])) : (float4)(common[0])) +
                (v > 9.0f ? fmin(v, (float4)(last)) : (float4)(0.0f)),
                0, &out[i]);
    }
}
