// clopt pins: the code below is right for these macros only.
#if defined(WIDE)
#error optimized without WIDE
#endif
// clopt pins end

// Code that is skipped under today's macros may change a variable that looks constant.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0;
#ifdef WIDE
    taps = 5;
#endif
    for (int j = 0; j < 2; j++)
        s += a[i + j];
    out[i] = s * 2;
}
