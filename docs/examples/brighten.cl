#include "levels.h"

// Gain and offset on 8-bit pixels.
__kernel void brighten(__global const uchar* in, __global uchar* out, int gain, int offset, int count)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    int level = ((in[i] * gain) >> 8) + offset;
    if (level > WHITE)
        level = WHITE;
    if (level < BLACK)
        level = BLACK;
    out[i] = (uchar)level;
}
