// The kernels that header_host.c launches.
__kernel void scale(__global const int* in, __global int* out, int factor)
{
    int i = get_global_id(0);
    out[i] = in[i] * factor + 1;
}

__kernel void tile(__global const int* in, __global int* out, __local int* rows)
{
    int lid = get_local_id(0);
    for (int c = 0; c < 32; c++)
        rows[lid * 32 + c] = in[get_global_id(0)] + c;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = rows[(get_local_size(0) - 1 - lid) * 32 + 5];
}
