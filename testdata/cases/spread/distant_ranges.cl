// A block of rows would walk all the values between their ranges.
__kernel void k(__global long *out, int n) {
    const int row = get_global_id(0);
    const long first = (long)row << 40;
    for (long j = first; j < first + n; j++)
        out[row * n + (j - first)] = j;
}
