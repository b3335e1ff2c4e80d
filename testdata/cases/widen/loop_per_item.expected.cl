// Work-items that leave a loop at different trips stop changing their values.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int v = a[i], steps = 0;
    while (v > 1) {
        if (v % 7 == 0) break;
        v >>= 1;
        steps++;
    }
    out[i] = 1000 * steps + v;
}

// Made by clopt from k (checksum e410387f). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *a, __global int *out) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)a | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 v = is_aligned ? *(__global const int4 *)&a[i] : vload4(0, &a[i]);
    int4 steps = 0;
    int4 active = -1;
    while (any(active &= v > 1)) {
        active &= ~(v % 7 == 0);
        if (!any(active))
            break;
        v = active ? v >> 1 : v;
        steps = active ? as_int4(as_uint4(steps) + 1) : steps;
    }
    int4 out_stored = 1000 * steps + v;
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
