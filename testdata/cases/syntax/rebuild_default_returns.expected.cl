// Built without the -D that it was optimized for, the file's own default applies, not the old value.
#ifndef COUNT
#define COUNT 2
#endif

// clopt pins: the code below is right for these macros only.
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(COUNT, 4)
// clopt pins end

__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0;
    s += a[i];
    s += a[i + 1];
    s += a[i + 2];
    s += a[i + 3];
    out[i] = s;
}
