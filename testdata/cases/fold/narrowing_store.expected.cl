// clopt pins: the code below is right for these macros only.
#ifndef BASE
#define BASE 200
#endif
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(BASE, 200)
// clopt pins end

// A propagated constant is the value after conversion to the variable's type.
__kernel void k(__global int *out) {
    int i = get_global_id(0);
    out[i] = i + 65577;
}
