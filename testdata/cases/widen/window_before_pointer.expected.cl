// The window starts before the cell that `row` points to, where an unsigned index cannot reach.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out)
{
    const uint u = get_global_id(0) * 4 - get_global_offset(0) * 3;
    __global const int *row = in + 1;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 in_piece =
            is_aligned ? *(__global const int4 *)&row[(long)u - 1] : vload4(0, &row[(long)u - 1]);
    int in_piece2 = row[u + 3];
    int4 out_stored = (int4)(in_piece.s123, in_piece2) * 3 + in_piece;
    if (is_aligned)
        *(__global int4 *)&out[u] = out_stored;
    else
        vstore4(out_stored, 0, &out[u]);
    int4 in_piece3 = is_aligned ? *(__global const int4 *)&row[(long)(2 * u) - 1]
                     : vload4(0, &row[(long)(2 * u) - 1]);
    int4 in_piece4 =
            is_aligned ? *(__global const int4 *)&row[2 * u + 3] : vload4(0, &row[2 * u + 3]);
    int4 out_stored2 =
            (int4)(in_piece3.s13, in_piece4.s13) * 3 + (int4)(in_piece3.s02, in_piece4.s02);
    if (is_aligned)
        *(__global int4 *)&out[u + 32] = out_stored2;
    else
        vstore4(out_stored2, 0, &out[u + 32]);
}
