// clopt pins: the code below is right for these macros only.
#if defined(BIAS)
#error optimized without BIAS
#endif
// clopt pins end

// begin "layer_host.h"
#ifndef BIAS
#define BIAS 1
#endif
// end "layer_host.h"

// clopt pins: the code below is right for these macros only.
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(BIAS, 1)
// clopt pins end

__kernel void scale(__global const int* in, __global int* out, int factor)
{
    int i = get_global_id(0);
    out[i] = in[i] * factor + BIAS;
}

// Launch scale_opt with the global size divided by (4, 1, 1) and any local size that divides it;
// the old sizes must divide evenly.
__kernel void scale_opt(__global const int* in, __global int* out, int factor)
{
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        *(__global int4*)&out[i] = *(__global const int4*)&in[i] * factor + BIAS;
    } else {
        vstore4(vload4(0, &in[i]) * factor + BIAS, 0, &out[i]);
    }
}

__kernel void sample(__read_only image2d_t picture, sampler_t sampler, __global int* out)
{
    int i = get_global_id(0);
    int sum = 0;
    sum += read_imagei(picture, sampler, (int2)(i % 8, i / 8)).x;
    sum += read_imagei(picture, sampler, (int2)(i % 8 + 1, i / 8)).x;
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

// Launch flip_opt with the same global size and the same local size; give tile 4 more bytes for
// every 32 or part thereof.
__kernel __attribute__((reqd_work_group_size(8, 8, 1)))
void flip_opt(__global int* cells, __local int* tile)
{
    int x = get_local_id(0), y = get_local_id(1);
    tile[y * 36 + x] = cells[y * 8 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[y * 8 + x] = tile[x * 36 + y];
}
