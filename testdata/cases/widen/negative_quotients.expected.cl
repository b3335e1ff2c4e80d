// Lanes that have no common quotient, being below zero. `n` is 7.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if ((i - 24) >= 0 && n > 3 && (i - 24) % n < n - 3 && (size_t)out % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        *(__global int4 *)&out[i] = (int4)((i - 24) / n);
    } else {
        for (int lane = 0; lane < 4; lane++)
            out[i + lane] = (i + lane - 24) / n;
    }
}
