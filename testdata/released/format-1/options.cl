// What options.clopt is applied to.
#include "bias.h"

__kernel void sum(__global float* out, __global const float* in)
{
    int i = get_global_id(0);
    for (int k = 0; k < KEPT; k++) out[i] += in[i] * sin(in[i]);
    for (int k = 0; k < SEPARATE - JOINED; k++) out[i] += BIAS + FORCED;
}

__constant char text[] = TEXT;
__constant WIDE wide = JOIN(1, 2) + CAT(3, 4);
