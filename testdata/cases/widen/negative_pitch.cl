// Sums of products that pass through zero between the lanes: a bottom-up image's, and a hash.
__kernel void k(__global long *out, int pitch, uint limit)
{
    int x = get_global_id(0), y = get_global_id(1);
    int at = y * 64 + x, offset = y * pitch + x;
    if (offset < limit)
        out[at] = 1;
    else
        out[at] = 2;
    uint wrapped = y * pitch + x;
    out[at + 256] = wrapped;
    uint id = get_global_id(0), multiplier = 1103515245u;
    if (id * multiplier + 12345u < limit)
        out[at + 512] = 1;
    else
        out[at + 512] = 2;
}
