// The start and the exits of a masked loop must not run for idle lanes, nor when their test fails.
__kernel void k(__global const int *in, __global int *out, int never)
{
    int i = get_global_id(0);
    int v = in[i], a = 1, b = 2, sum = 0;
    if (v > 0)
        for (a = v, b = 0; a > 0; a >>= 1)
            b++;
    for (int j = 0; j < v; j++) {
        if (never) {
            j = 1000;
            break;
        }
        sum += j;
    }
    out[i] = a + 10 * b + 100 * sum;
}
