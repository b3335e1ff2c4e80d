// clopt pins: the code below is right for these macros only.
#ifndef RADIUS
#define RADIUS 1
#endif
#ifndef FAST
#define FAST 1
#endif
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(RADIUS, 1) CLOPT_NEED(FAST, 1)
// clopt pins end

__constant int weights[3] = {1, 2, 1};

__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    out[i] = in[i] * 3 + 2;
}
