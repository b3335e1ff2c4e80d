// Two lanes need 8 bytes. An attribute that said so would take from the array the 16 of an int4.
__kernel void k(__global const int *in, __global int *out)
{
    __local int4 tile[4];
    int l = get_local_id(0);
    ((__local int *)tile)[l] = in[l];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[l / 4].y;
}
