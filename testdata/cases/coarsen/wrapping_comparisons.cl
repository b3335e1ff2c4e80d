// Each test holds for the first and the last of some merged items, or seems to, but not for all.
// The x ids run from 106000 to 106063. The kernel asks for its group so that no fast path joins the
// tests into one.
__kernel void k(__global int *out, int seed, int low, uint pitch)
{
    const int x = get_global_id(0), y = get_global_id(1);
    __global int *cell = out + y * 64 + (x - 106000) + get_group_id(1);
    int from_size = get_global_id(0) + seed;
    if (from_size > 5)
        for (int j = 0; j < 2; j++)
            cell[0] += j + 1;
    int by_row = y * pitch;
    if (by_row >= 0)
        for (int j = 0; j < 2; j++)
            cell[256] += j + 1;
    uint before = x - low;
    if (before + 5L > 5)
        for (int j = 0; j < 2; j++)
            cell[512] += j + 1;
    if (x * 40503u > 5000u)
        for (int j = 0; j < 2; j++)
            cell[768] += j + 1;
    if (y * pitch < 0x60000000u)
        for (int j = 0; j < 2; j++)
            cell[1024] += j + 1;
    if (mul24(y * 20000, 70000) >= -200000000)
        for (int j = 0; j < 2; j++)
            cell[1280] += j + 1;
    if ((int)(y * pitch) >= 0)
        for (int j = 0; j < 2; j++)
            cell[1536] += j + 1;
}
