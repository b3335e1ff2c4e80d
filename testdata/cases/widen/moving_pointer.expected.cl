// Loads through a pointer that moves between them do not share a window.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int pitch)
{
    __global const int *own_in = in;
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 sum = is_aligned ? *(__global const int4 *)&own_in[i] : vload4(0, &own_in[i]);
    own_in += pitch;
    sum += vload4(0, &own_in[i + 1]);
    if (is_aligned)
        *(__global int4 *)&out[i] = sum;
    else
        vstore4(sum, 0, &out[i]);
}
