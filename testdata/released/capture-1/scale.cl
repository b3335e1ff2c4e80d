// begin "layer_host.h"
#ifndef BIAS
#define BIAS 1
#endif
// end "layer_host.h"

__kernel void scale(__global const int* in, __global int* out, int factor)
{
    int i = get_global_id(0);
    out[i] = in[i] * factor + BIAS;
}

__kernel void sample(__read_only image2d_t picture, sampler_t sampler, __global int* out)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int k = 0; k < 2; k++)
        sum += read_imagei(picture, sampler, (int2)(i % 8 + k, i / 8)).x;
    out[i] = sum;
}

__kernel __attribute__((reqd_work_group_size(8, 8, 1)))
void flip(__global int* cells, __local int* tile)
{
    int x = get_local_id(0), y = get_local_id(1);
    tile[y * 32 + x] = cells[y * 8 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[y * 8 + x] = tile[x * 32 + y];
}
