// Declarations and expressions whose vector form is not what they spell. `n` is 3.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    int v = in[i], observed = v + 1;
    int2 elided[2] = {v, 1, 2, v + 3};
    __typeof__(observed) same = n;
    int2 pair = (int2)(n, 4);
    pair += v;
    out[i] = elided[0].y + elided[1].y + observed + same + pair.x * pair.y;
    out[i + 32] = (v, n);
    if (n < 0)
        out[i + 64] = 0;
    else if (v > 0) {
        out[i + 64] = 1;
        for (int j = 0; j < v; j++)
            if (in[j] > 1)
                return;
        out[i + 96] = 2;
    }
}
