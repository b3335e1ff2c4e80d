// Nested branches and loops that the lanes disagree on, with nothing that an idle lane must not do.
__kernel void k(__global const int *in, __global int *out, int limit)
{
    int i = get_global_id(0);
    int v = in[i], steps = 0, last = -1, n;
    int kept[3] = {v, 1};
    if (v > 20) {
        int half_v = v / 2;
        if (half_v & 1)
            v = half_v;
        else if (limit > 3)
            kept[limit & 1] += in[limit];
        for (int j = 0; j < 3; j++)
            kept[j] += j;
    } else {
        v = -v;
    }
    for (n = 0; n < limit; n++, steps += 2) {
        if (v == n)
            continue;
        kept[2] ^= v + n;
    }
    for (n = 0; n < limit && v != 1; n++) {
        if (v % 11 == 0) {
            last = n;
            break;
        }
        v = v & 1 ? 3 * v + 1 : v / 2;
    }
    do
        steps += v >>= 2;
    while (v > 0);
    int bits = kept[0];
    while (bits > 0)
        bits >>= 1, steps++;
    if (steps & 1)
        out[i] = steps + last + n;
    else if (steps & 2)
        out[i] = kept[0] + kept[1];
    else
        out[i] = kept[2] + v;
}
