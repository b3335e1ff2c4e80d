// Unsigned values that pass through zero between the lanes, in tests and in conversions.
__kernel void k(__global long *out, uint n, uint seed, int shift)
{
    uint i = get_global_id(0), y = get_global_id(1);
    uint before = i - 2, at = y * 64 + i;
    ulong extended = before;
    out[at] = extended + (long)(i + seed);
    if (before < n)
        out[at + 512] = 1;
    if (i + shift >= n)
        out[at + 1024] = 2;
    else
        out[at + 1024] = 3;
    if ((int)(y * 0x70000000u + i) > 0)
        for (int j = 0; j < 2; j++)
            out[at + 1536] += j + 1;
}
