// Each kernel tests the arguments that its launch file describes, and writes 1 where a test holds.
#include "bias.h"

#ifndef CHECK
#define CHECK(test) ok[count++] += (test)
#endif

typedef struct {
    int whole;
    float half_of_one;
} Pair;

__kernel void buffers(__global int* ok, __global const float* bounded, __global const int* plain,
                      __global const short2* indices, __global const float* list,
                      __global const float* edges, __global const uchar* raw,
                      __global const int* array, __global const Pair* pairs,
                      __global const short2* again, __local int* tile, ulong largest, float2 vector,
                      int4 same, Pair pair, int step)
{
    if (get_global_id(0) != 3 || get_global_id(1) != 5 || get_global_id(2) != 7)
        return;
    int count = 0;
    bool has_nan = false;
    for (int i = 0; i < 64; i++)
        has_nan |= isnan(edges[i]);
    tile[3] = 9;
    CHECK(get_global_size(0) == 4 && get_global_size(1) == 6 && get_global_size(2) == 2);
    CHECK(get_local_size(0) == 2 && get_local_size(1) == 3 && get_local_size(2) == 1);
    CHECK(get_global_offset(0) == 3 && get_global_offset(1) == 5 && get_global_offset(2) == 7);
    CHECK(BIAS == 11 && FORCED == 12 && JOINED == 13 && SEPARATE == 14 && sizeof(WIDE) == 8);
    CHECK(bounded[0] >= 2.5f && bounded[0] <= 3 && bounded[0] != bounded[1]);
    CHECK(abs(plain[0]) <= 100 && (plain[0] != plain[1] || plain[1] != plain[2]));
    CHECK(indices[3].x == 6 && indices[3].y == 7);
    CHECK(list[0] == 1.5f && isnan(list[1]) && list[2] == INFINITY && list[3] == -INFINITY);
    CHECK(list[4] == 1.5f);
    CHECK(has_nan);
    CHECK(raw[0] == 'A' && raw[3] == 'D');
    CHECK(array[0] == -1 && array[2] == 70000);
    CHECK(pairs[1].whole == 2);
    CHECK(again == indices);
    CHECK(tile[3] == 9);
    CHECK(largest == ULONG_MAX);
    CHECK(vector.x == 0.25f && vector.y == -200.0f && all(same == 6));
    CHECK(pair.whole == 100 && pair.half_of_one == 0.5f);
    CHECK(step == 10 * (ok[0] - 1) + 1);
}

__kernel void images(__global int* ok, __read_only image2d_t flat, __read_only image3d_t deep,
                     sampler_t nearest, sampler_t smooth)
{
    int count = 0;
    CHECK(get_image_width(flat) == 4 && get_image_height(flat) == 2);
    CHECK(get_image_channel_order(flat) == CLK_RGBA);
    CHECK(read_imagef(flat, nearest, (int2)(9, 0)).y == 13);
    CHECK(fabs(read_imagef(flat, smooth, (float2)(1.25f, 0.25f)).x - 2) < 0.1f);
    CHECK(get_image_depth(deep) == 3 && get_image_channel_data_type(deep) == CLK_UNSIGNED_INT8);
    CHECK(read_imageui(deep, nearest, (int4)(1, 1, 2, 0)).x == 7);
}
