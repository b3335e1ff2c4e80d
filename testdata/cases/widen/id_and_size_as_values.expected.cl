// The global id and global size used as numbers keep the values of the original launch.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int size = get_global_size(0);
    out[i] = a[i] + i * i;
    out[size + i] = size - i;
}

// Made by clopt from k (checksum 0acefd47). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *a, __global int *out) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int size = get_global_size(0) * 4;
    const bool is_aligned = ((size_t)out | (size_t)a) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 a_loaded = is_aligned ? *(__global const int4 *)&a[i] : vload4(0, &a[i]);
    int4 out_stored = a_loaded + (i + (int4)(0, 1, 2, 3)) * (i + (int4)(0, 1, 2, 3));
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
    int4 out_stored2 = size - i - (int4)(0, 1, 2, 3);
    if (is_aligned)
        *(__global int4 *)&out[size + i] = out_stored2;
    else
        vstore4(out_stored2, 0, &out[size + i]);
}
