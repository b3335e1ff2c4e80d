// The pointers and the index get their ids after they are declared.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int pitch, int base) {
    int x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int y = get_global_id(1);
    int at = base + x;
    __global int *own_out = out + y * pitch + x;
    const bool is_aligned = (size_t)out % 16 == 0 && (pitch | get_global_offset(0)) % 4 == 0;
    if (is_aligned)
        *(__global int4 *)own_out = vload4(0, &in[y * pitch + at]);
    else
        vstore4(vload4(0, &in[y * pitch + at]), 0, own_out);
}
