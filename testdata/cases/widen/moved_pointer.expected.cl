// The same as indexing with y * pitch + x.
// Rewritten by clopt: widen. Launch moved_pointer with the global size divided by (4, 1, 1) and
// any local size that divides it; the old sizes must divide evenly.
__kernel void moved_pointer(__global const uchar *in, __global uchar *out, int pitch)
{
    int x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int y = get_global_id(1);
    __global const uchar *own_in = in + y * pitch;
    __global uchar *own_out = out + y * pitch;
    const bool is_aligned = ((size_t)out | pitch | get_global_offset(0) | (size_t)in) % 4 == 0;
    uchar4 own_in_loaded =
            is_aligned ? *(__global const uchar4 *)&own_in[x] : vload4(0, &own_in[x]);
    uchar4 own_out_stored = convert_uchar4(255 - convert_int4(own_in_loaded));
    if (is_aligned)
        *(__global uchar4 *)&own_out[x] = own_out_stored;
    else
        vstore4(own_out_stored, 0, &own_out[x]);
}
