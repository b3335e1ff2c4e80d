// An atomic with the same operands in every work-item still happens once for each of them.
__kernel void k(__global const int *a, __global int *out, __global int *total) {
    int i = get_global_id(0);
    out[i] = a[i] + 1;
    atomic_inc(total);
    atomic_add(total + 1 + (a[i] & 3), 2);
}

// Made by clopt from k (checksum 84d78c3b). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *a, __global int *out, __global int *total) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)a) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 a_loaded = is_aligned ? *(__global const int4 *)&a[i] : vload4(0, &a[i]);
    int4 out_stored = a_loaded + 1;
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        atomic_inc(total);
        atomic_add(total + 1 + (a[i + lane] & 3), 2);
    }
}
