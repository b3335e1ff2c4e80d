// Loads through a pointer that moves between them do not share a window.
__kernel void k(__global const int *in, __global int *out, int pitch)
{
    int i = get_global_id(0);
    int sum = in[i];
    in += pitch;
    sum += in[i + 1];
    out[i] = sum;
}
