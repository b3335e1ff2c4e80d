// Ids and barriers inside a called function belong to the original work-items too.
int mirrored(__local int *line, int v) {
    int l = get_local_id(0);
    line[l] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    return line[get_local_size(0) - 1 - l];
}

__kernel void k(__global const int *a, __global int *out, __local int *line) {
    int i = get_global_id(0);
    out[i] = mirrored(line, a[i]);
}

// Made by clopt from k (checksum 3ef7b005). Launch k_opt with the global size divided by (4, 1, 1)
// and the local size divided by (4, 1, 1); the old sizes must divide evenly; give line 16 more
// bytes.
__kernel void k_opt(__global const int *a, __global int *out, __local int *line) {
    line = (__local int *)(((size_t)line + 15) & ~(size_t)15);
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)a | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 mirrored_v = is_aligned ? *(__global const int4 *)&a[i] : vload4(0, &a[i]);
    int mirrored_l = get_local_id(0) * 4;
    *(__local int4 *)&line[mirrored_l] = mirrored_v;
    barrier(CLK_LOCAL_MEM_FENCE);
    int4 out_stored = (*(__local int4 *)&line[get_local_size(0) * 4 - 1 - (mirrored_l + 3)]).s3210;
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
