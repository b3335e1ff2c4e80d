// An early return past an inclusive unsigned limit ends single work-items, even when fewer than four are left.
__kernel void k(__global int *data, uint last) {
    size_t i = get_global_id(0);
    if (i > last)
        return;
    data[i] = data[i] * 3 + 1;
}

// Made by clopt from k (checksum 24c7da4f). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global int *data, uint last) {
    size_t i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (i + 3 <= last && (size_t)data % 16 == 0 && get_global_offset(0) % 4 == 0) {
        *(__global int4 *)&data[i] = *(__global int4 *)&data[i] * 3 + 1;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (i + lane > last)
                continue;
            data[i + lane] = data[i + lane] * 3 + 1;
        }
    }
}
