// Loads through a pointer that moves between them do not share a window.
// Launch k with the global size divided by (4, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int pitch)
{
    __global const int *own_in = in;
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        int4 sum = *(__global const int4 *)&own_in[i];
        own_in += pitch;
        sum += vload4(0, &own_in[i + 1]);
        *(__global int4 *)&out[i] = sum;
    } else {
        int4 sum = vload4(0, &own_in[i]);
        own_in += pitch;
        sum += vload4(0, &own_in[i + 1]);
        vstore4(sum, 0, &out[i]);
    }
}
