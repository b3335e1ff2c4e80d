#define WINDOW 3

// clopt pins: the code below is right for these macros only.
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(WINDOW, 3)
// clopt pins end

// Rewritten by clopt: privatize.
__kernel void k(__global const int *in, __global int *restrict out) {
    int scratch[WINDOW];
    int i = get_global_id(0);
    for (int k = 0; k < WINDOW; k++)
        scratch[k] = in[i + k];
    out[i] = scratch[0] * scratch[1] - scratch[2];
}
