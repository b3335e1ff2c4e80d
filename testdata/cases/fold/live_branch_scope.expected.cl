// clopt pins: the code below is right for these macros only.
#ifndef FAST
#define FAST 1
#endif
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(FAST, 1)
// clopt pins end

// The surviving branch keeps its own scope, and a removed branch leaves its parent statement whole.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int t = a[i], r = 0;
    {
        int t = i * 3;
        r += t;
    }
    r += t;
    do {
        if (t & 1) break;
        r += 1000;
    } while (!FAST);
    out[i] = r;
}
