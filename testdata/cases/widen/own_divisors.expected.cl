// Each lane has its own divisor, and an integer that picks a cell by its high bits may wrap.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, uint seed)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int i = first_x;
    const int wrapping = first_x + seed;
    const long4 wide = convert_long4(convert_int4((uint)wrapping + (uint4)(0, 1, 2, 3)));
    long4 index = (wide >> 40) & 1;
    const bool is_aligned = (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 out_stored = (i + 100 + (int4)(0, 1, 2, 3)) % (i + 20 + (int4)(0, 1, 2, 3)) +
                      (int4)(in[index.s0], in[index.s1], in[index.s2], in[index.s3]);
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
