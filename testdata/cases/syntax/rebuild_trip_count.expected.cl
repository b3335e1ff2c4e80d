// clopt pins: the code below is right for these macros only.
#ifndef RADIUS
#define RADIUS 1
#endif
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(RADIUS, 1)
// clopt pins end

// A loop unrolled for one trip count must not silently keep that count under another.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0;
    s += a[i + 3];
    s += a[i + 4];
    s += a[i + 5];
    out[i] = s * RADIUS;
}
