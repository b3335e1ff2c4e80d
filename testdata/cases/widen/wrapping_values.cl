// Values that are no indices, and wrap around between two lanes, as the language allows them to.
// The ids run from 106000 to 106063.
__kernel void k(__global long *out, int seed, uint bits, long far, int low)
{
    const int i = get_global_id(0);
    __global long *cell = out + (get_global_id(0) - get_global_offset(0));
    int from_size = get_global_id(0) + seed;
    cell[0] = from_size;
    cell[64] = (float)from_size;
    cell[128] = from_size / 7 + (from_size >> 3);
    int from_unsigned = i + bits;
    cell[192] = from_unsigned;
    int from_long = i + far;
    cell[256] = from_long;
    int added = i;
    added += bits;
    cell[320] = added;
    int shifted = (i + 57819) << 16;
    cell[384] = shifted;
    int product = mul24(i + 55040, 40000);
    cell[448] = product;
    long hash = (uint)i * 40503u;
    cell[512] = hash;
    short narrow = i + seed;
    cell[576] = narrow;
    int back = get_global_id(0) * 3 + seed - 212042;
    cell[640] = back;
    for (int j = 0; j < cell[768]; j++)
        cell[832] += (long)from_size + from_unsigned + from_long + added + shifted + product + back;
    uint before = i - low;
    cell[704] = before / (ulong)(low - 105981) + before % (ulong)(low - 105981);
}
