// clopt pins: the code below is right for these macros only.
#ifndef NUM
#define NUM -7
#endif
#define CLOPT_NEED_INT(m, v) void clopt_pin(char, char wrong_value_of_##m[2 * ((m) == v && \
    sizeof(m) == sizeof v && sizeof((char)m) == 1 && (1 ? -1 : m) / 2 == (1 ? -1 : v) / 2) - 1]);
CLOPT_NEED_INT(NUM, -7)
// clopt pins end

// Signed division truncates toward zero, so it is neither a floor nor a shift, and the remainder is not a mask.
__kernel void k(__global const int *a, __global int4 *out) {
    int i = get_global_id(0);
    out[i] = (int4)(-3, -3, a[i] / 8, a[i] % 8);
}
