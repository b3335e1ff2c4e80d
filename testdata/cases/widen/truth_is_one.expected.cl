// A comparison, a negation or a classification used as a number is 1 in each work-item, not -1.
__kernel void k(__global const float *a, __global const int *b, __global int *out) {
    int i = get_global_id(0);
    float x = a[i];
    int y = b[i];
    out[i] = (x > 0.0f) + 2 * isnan(x) + 4 * !y + 8 * (y > 0 && x < 0.5f) + 16 * signbit(x);
}

// Made by clopt from k (checksum 28db6bbe). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const float *a, __global const int *b, __global int *out) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned =
            ((size_t)a | (size_t)b | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    float4 x = is_aligned ? *(__global const float4 *)&a[i] : vload4(0, &a[i]);
    int4 y = is_aligned ? *(__global const int4 *)&b[i] : vload4(0, &b[i]);
    int4 out_stored = -(x > 0.0f) + 2 * -isnan(x) + 4 * -!(y != 0) + 8 * -(y > 0 && x < 0.5f) +
                      16 * -signbit(x);
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
