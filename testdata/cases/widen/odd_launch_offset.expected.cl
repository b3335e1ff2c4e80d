// A launch offset that is no multiple of four is neither scaled nor dropped.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    out[i] = a[i - get_global_offset(0)] + i;
}

// Made by clopt from k (checksum 33dd9a17). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *a, __global int *out) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)a) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 a_loaded = is_aligned ? *(__global const int4 *)&a[i - get_global_offset(0)]
                    : vload4(0, &a[i - get_global_offset(0)]);
    int4 out_stored = a_loaded + (i + (int4)(0, 1, 2, 3));
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
