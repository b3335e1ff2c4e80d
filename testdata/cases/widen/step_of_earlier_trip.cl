// `last` grows by the scale of the trip before, which does not cancel against this trip's.
__kernel void k(__global const int *in, __global int *out, int n)
{
    int i = get_global_id(0);
    int last;
    for (int trip = 0; trip < n; trip++) {
        const int scale = n - trip;
        if (trip > 0)
            out[i] += in[last - i * scale + i];
        if (trip > 0 && last < i * scale + 10)
            out[i] += in[i];
        last = i * scale;
    }
}
