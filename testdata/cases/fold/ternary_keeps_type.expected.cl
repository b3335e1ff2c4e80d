// clopt pins: the code below is right for these macros only.
#ifndef RAW
#define RAW 1
#endif
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(RAW, 1)
// clopt pins end

// The arm that a constant condition discards still decides the type of the result.
__kernel void k(__global const int *a, __global float *half_of, __global long *wide) {
    int i = get_global_id(0);
    half_of[i] = (float)a[i] / 2;
    wide[i] = (uint)a[i];
}
