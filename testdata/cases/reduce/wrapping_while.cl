// No != here is the same as <: the first counter wraps, and the second loop has no limit.
__kernel void k(__global const int *in, __global int *out, uint first, int limit)
{
    int sum = 0, count = 0;
    uint t = first;
    while (t != 20) {
        sum ^= in[t & 31];
        t++;
    }
    for (int i = 0; i != limit; i++) {
        if (i == 9)
            break;
        count++;
    }
    for (int i = 0; i < 32; i++)
        sum |= in[i] & 64;
    out[0] = sum ^ count;
}
