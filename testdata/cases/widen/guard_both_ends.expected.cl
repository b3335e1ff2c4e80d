// A stencil's guard holds at both ends of a group of four, and its neighbour loads are not vector-aligned.
__kernel void k(__global const int *restrict a, __global int *restrict out, int n) {
    int i = get_global_id(0);
    if (i >= 1 && i < n - 1)
        out[i] = a[i - 1] - 2 * a[i] + a[i + 1];
}

// Made by clopt from k (checksum 4df37bcd). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *restrict a, __global int *restrict out, int n) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (i >= 1 && i + 3 < n - 1 && ((size_t)a | (size_t)out) % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int a_piece = a[i - 1];
        int4 a_piece2 = *(__global const int4 *)&a[i];
        int a_piece3 = a[i + 4];
        *(__global int4 *)&out[i] =
                (int4)(a_piece, a_piece2.s012) - 2 * a_piece2 + (int4)(a_piece2.s123, a_piece3);
    } else {
        for (int lane = 0; lane < 4; lane++)
            if (i + lane >= 1 && i + lane < n - 1)
                out[i + lane] = a[i + lane - 1] - 2 * a[i + lane] + a[i + lane + 1];
    }
}
