// The same as int i = get_global_id(0) + base.
// Rewritten by clopt: widen. Launch moved_index with the global size divided by (4, 1, 1) and any
// local size that divides it; the old sizes must divide evenly.
__kernel void moved_index(__global const uchar *in, __global uchar *out, int base)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int i = (int)first_x + base;
    vstore4(convert_uchar4(255 - convert_int4(vload4(0, &in[i]))), 0, &out[i]);
}
