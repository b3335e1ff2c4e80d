// Only the items that are flagged compute i + lag; in the others it would overflow.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global int *out, int lag, int n) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if ((long)i + lag + 3 < n && (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0) {
        int4 value = 1;
        value = ((i + (int4)(0, 1, 2, 3)) & 63) < 2 ? (int4)(2) : value;
        *(__global int4 *)&out[i] = value;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            int value = 1;
            if (((i + lane) & 63) < 2) {
                if (i + lane + lag < n)
                    value = 2;
            }
            out[i + lane] = value;
        }
    }
}
