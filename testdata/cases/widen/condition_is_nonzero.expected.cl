// A scalar ternary or select tests for non-zero, where the vector forms test the top bit.
__kernel void k(__global const int *flags, __global const float *a, __global const float *b, __global float *out) {
    int i = get_global_id(0);
    float x = (flags[i] & 1) ? a[i] : b[i];
    out[i] = select(x, -x, flags[i] & 2);
}

// Made by clopt from k (checksum b37a55fb). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *flags, __global const float *a, __global const float *b, __global float *out) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned =
            ((size_t)flags | (size_t)a | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 flags_loaded = is_aligned ? *(__global const int4 *)&flags[i] : vload4(0, &flags[i]);
    float4 x = all((flags_loaded & 1) != 0)
               ? (is_aligned ? *(__global const float4 *)&a[i] : vload4(0, &a[i]))
               : (float4)((flags[i] & 1) ? a[i] : b[i], (flags[i + 1] & 1) ? a[i + 1] : b[i + 1],
                          (flags[i + 2] & 1) ? a[i + 2] : b[i + 2],
                          (flags[i + 3] & 1) ? a[i + 3] : b[i + 3]);
    int4 flags_loaded2 = is_aligned ? *(__global const int4 *)&flags[i] : vload4(0, &flags[i]);
    float4 out_stored = select(x, -x, (flags_loaded2 & 2) != 0);
    if (is_aligned)
        *(__global float4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
