// All lanes jump alike, but to a statement that each runs for itself.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global int *out, int n)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        if (n)
            goto last;
        out[first_x + lane] = 1;
        last:
            out[first_x + lane + 32] = 2;
    }
}
