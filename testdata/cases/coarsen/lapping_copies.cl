// The first and the last copy pass the test, and in that order, but those between them do not.
__kernel void k(__global uchar *out)
{
    uint hash = (uint)get_global_id(0) * 65535u;
    if (hash < 0x40000000u)
        for (int j = 0; j < 2; j++)
            out[get_global_id(0)] += j + 1;
}
