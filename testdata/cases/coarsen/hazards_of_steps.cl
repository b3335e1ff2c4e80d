// Each value only seems to grow by a step from item to item, or to be worth computing again, and
// each test only seems to be settled by the first and the last item. `n` is 3.
__kernel void k(__global const int *in, __global int *out, int n, int minus, int own)
{
    const int i = get_global_id(0);
    __global int *cell = out + i;
    __global const short *halves = (__global const short *)(in + i);
    int chosen = in[i] > 0 ? i : i + 1;
    int unequal = n < 0 ? i : 2 * i;
    int rounded = i - 9;
    rounded += 0.5f;
    int doubled = 2 * i;
    if (n < 0)
        doubled = i;
    int mixed = i;
    mixed ^= i + 1;
    int escaped = i, *pointer = &escaped, *parameter = &own;
    *pointer *= 2;
    *parameter += i;
    int u = n;
    int stale = (i + u) / 2;
    u += 5;
    int loaded = in[i];
    int halved = loaded / 2;
    uint below = i + -2, lowered = i, by_group = get_group_id(0) * (n - 12) + i;
    lowered -= 2;
    long a = below, b = lowered, c = by_group;
    int wraps = get_global_id(0) - minus, narrowed = get_global_id(0) - minus;
    for (int j = 0; j < n; j++) {
        cell[0] += *halves + chosen + unequal + in[rounded + 9] + doubled + mixed;
        cell[32] += escaped + own + stale + u + halved + in[(uchar)(i + 250)];
        cell[64] += (a >> 32) + (b >> 32) * 2 + (c >> 32) * 4 + in[(uchar)narrowed];
        if (below < 9 && lowered < 9 && by_group < 9)
            cell[64] += in[a] + in[b] + in[c];
    }
    if (wraps > 0)
        for (int j = 0; j < 2; j++)
            cell[96] += j + 1;
    if (narrowed > 0)
        for (int j = 0; j < 2; j++)
            cell[128] += j + 1;
    if ((i - 9) * (i - 10) > 0)
        for (int j = 0; j < 2; j++)
            cell[160] += j + 1;
    if ((uchar)(i * 86 + 10) < 50)
        for (int j = 0; j < 2; j++)
            cell[192] += j + 1;
    if (mixed < 4)
        for (int j = 0; j < 2; j++)
            cell[224] += j + 1;
    if ((uint)n > (uint)(i - 2))
        for (int j = 0; j < 2; j++)
            cell[256] += j + 1;
    if (n + 9u < (uint)(i - 1) * 0x100u + 0x50u)
        for (int j = 0; j < 2; j++)
            cell[288] += j + 1;
    if (n - 1u < 1u - i)
        for (int j = 0; j < 2; j++)
            cell[320] += j + 1;
    if (i * (n - 4) > -6)
        for (int j = 0; j < 2; j++)
            cell[352] += j + 1;
    if (i == 4)
        for (int j = 0; j < 2; j++)
            cell[384] += j + 1;
    if (in[i] < 1000 || in[n * 1000] > 0)
        for (int j = 0; j < 2; j++)
            cell[416] += j + 1;
    for (int at = i; at < 64; at += 32) {
        cell[448] += 1;
        if (n)
            break;
    }
    for (int at = i; at < 64; at += 16) {
        cell[480] += at;
        at += in[i] & 15;
    }
    for (int at = in[i] & 7; at < 9; at++)
        cell[512] += at;
    for (int at = i + 1; at < 64; at *= 2)
        cell[544] += at;
    int row = 0;
    (&cell[576])[row++ * 32] += in[i];
    cell[608] += row;
}
