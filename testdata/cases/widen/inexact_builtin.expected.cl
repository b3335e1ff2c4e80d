// The vector form of an inexact built-in may round differently from the scalar form.
__kernel void k(__global const float *a, __global float *out) {
    int i = get_global_id(0);
    out[i] = exp(a[i]) - tanh(a[i]);
}

// Made by clopt from k (checksum 55c9321b). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const float *a, __global float *out) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)a | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    float4 operand = is_aligned ? *(__global const float4 *)&a[i] : vload4(0, &a[i]);
    float4 operand2 = is_aligned ? *(__global const float4 *)&a[i] : vload4(0, &a[i]);
    float4 out_stored = (float4)(exp(operand.s0), exp(operand.s1), exp(operand.s2),
                                 exp(operand.s3)) -
                        (float4)(tanh(operand2.s0), tanh(operand2.s1), tanh(operand2.s2),
                                 tanh(operand2.s3));
    if (is_aligned)
        *(__global float4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
