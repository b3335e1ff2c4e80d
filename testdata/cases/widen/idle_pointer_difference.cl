// A difference of pointers is signed, but has no unsigned form and needs none.
__kernel void k(__global const int *in, __global int *out, int n)
{
    int i = get_global_id(0);
    __global const int *end = in + n;
    int v = in[i];
    out[i] = v > 0 ? v + (int)(end - in) : 1;
}
