// A group for each row. Parts of `sum` overflow though the whole does not, and the second loop needs
// the first one's result. 48 is no power of two, and no count divides by it.
__kernel void k(__global const int *in, __global long *restrict out, int rows, uint cols) {
    int row = get_global_id(0), j, v;
    if (row >= rows)
        return;
    in += row * cols;
    out += row * 9;
    int sum = 0, max = INT_MIN, odd = 0;
    uchar narrow = 7;
    short least = 99;
    uint all = ~0u, mixed = 0;
    ulong product = 3;
    for (j = 0; j < cols; j++) {
        v = in[j];
        sum = v + sum + (j & 1 ? -2000000000 : 2000000000);
        if (v > max)
            max = v;
        narrow -= v;
        least = (char)v < least ? (char)v : least;
        all &= v | 0x70;
        if (v % 2 == 0)
            continue;
        odd++;
        product *= v;
        for (int bit = 0; bit < 3; bit++)
            mixed ^= v << bit;
    }
    long distance = 0;
    for (j = cols - 1; j >= 2; j -= 3)
        distance += max - in[j];
    out[0] = sum, out[1] = max, out[2] = narrow, out[3] = least, out[4] = all;
    out[5] = odd, out[6] = product, out[7] = mixed, out[8] = distance;
}
