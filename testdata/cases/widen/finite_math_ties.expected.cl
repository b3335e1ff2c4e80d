// Finite math rules out NaN and infinity but not the sign of zero, so a tie still picks the same arm.
__kernel void k(__global const float *a, __global const float *b, __global float4 *out) {
    int i = get_global_id(0);
    float x = a[i], y = b[i];
    out[i] = (float4)(x < y ? x : y, x <= y ? x : y, x > y ? x : y, x >= y ? x : y);
}

// Made by clopt from k (checksum 8551259a). Launch k_opt with the global size divided by (2, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const float *a, __global const float *b, __global float4 *out) {
    int i = get_global_id(0) * 2 - get_global_offset(0);
    const bool is_aligned = (size_t)out % 32 == 0 && ((size_t)a | (size_t)b) % 8 == 0 &&
                            get_global_offset(0) % 2 == 0;
    float2 x = is_aligned ? *(__global const float2 *)&a[i] : vload2(0, &a[i]);
    float2 y = is_aligned ? *(__global const float2 *)&b[i] : vload2(0, &b[i]);
    int2 operand = -(x < y);
    int2 operand2 = -(x <= y);
    int2 operand3 = -(x > y);
    int2 operand4 = -(x >= y);
    float8 out_stored = (float8)((float4)(operand.s0 ? x.s0 : y.s0, operand2.s0 ? x.s0 : y.s0,
                                          operand3.s0 ? x.s0 : y.s0, operand4.s0 ? x.s0 : y.s0),
                                 (float4)(operand.s1 ? x.s1 : y.s1, operand2.s1 ? x.s1 : y.s1,
                                          operand3.s1 ? x.s1 : y.s1, operand4.s1 ? x.s1 : y.s1));
    if (is_aligned)
        *(__global float8 *)&out[i] = out_stored;
    else
        vstore8(out_stored, 0, (__global float *)&out[i]);
}
