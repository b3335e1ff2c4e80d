// clopt pins: the code below is right for these macros only.
#ifndef BIAS
#define BIAS 0.0f
#endif
#define CLOPT_SAME(a, b) ((a) == (b) && 1.f / (a) == 1.f / (b) && sizeof(a) == sizeof(b) && \
    sizeof((char)a) == sizeof((char)b) && (1 ? -1 : a) / 2 == (1 ? -1 : b) / 2)
#ifdef __clang__
#define CLOPT_NEED_NUMBER(m, v, f) void clopt_pin(char, char wrong_value_of_##m[ \
    __builtin_constant_p(CLOPT_SAME(m, v)) ? 2 * CLOPT_SAME(m, v) - 1 : -1]);
#else
#define CLOPT_NEED_NUMBER(m, v, f) __constant int wrong_value_of_##m##_##f = 1 / CLOPT_SAME(m, v);
#endif
CLOPT_NEED_NUMBER(BIAS, 0.0f, k_0)
// clopt pins end

// Adding zero, multiplying by zero and comparing a float with itself are not identities for -0, infinities and NaN.
__kernel void k(__global const float *a, __global float8 *out) {
    int i = get_global_id(0);
    float x = a[i];
    out[i] = (float8)(x + 0.0f, x * 0.0f, x - x, 0.0f - x,
                      x == x ? 1.0f : 2.0f, -0.0f, x * -1.0f, !(x < 1.0f) ? 3.0f : 4.0f);
}
