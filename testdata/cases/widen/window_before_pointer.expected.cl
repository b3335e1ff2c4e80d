// The window starts before the cell that `row` points to, where an unsigned index cannot reach.
// Launch k with the global size divided by (4, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out)
{
    const uint u = get_global_id(0) * 4 - get_global_offset(0) * 3;
    __global const int *row = in + 1;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        int4 in_piece = *(__global const int4 *)&row[(long)u - 1];
        int in_piece2 = row[u + 3];
        *(__global int4 *)&out[u] = (int4)(in_piece.s123, in_piece2) * 3 + in_piece;
        int4 in_piece3 = *(__global const int4 *)&row[(long)(2 * u) - 1];
        int4 in_piece4 = *(__global const int4 *)&row[2 * u + 3];
        *(__global int4 *)&out[u + 32] =
                (int4)(in_piece3.s13, in_piece4.s13) * 3 + (int4)(in_piece3.s02, in_piece4.s02);
    } else {
        int4 in_piece = vload4(0, &row[(long)u - 1]);
        int in_piece2 = row[u + 3];
        vstore4((int4)(in_piece.s123, in_piece2) * 3 + in_piece, 0, &out[u]);
        int4 in_piece3 = vload4(0, &row[(long)(2 * u) - 1]);
        int4 in_piece4 = vload4(0, &row[2 * u + 3]);
        vstore4((int4)(in_piece3.s13, in_piece4.s13) * 3 + (int4)(in_piece3.s02, in_piece4.s02), 0,
                &out[u + 32]);
    }
}
