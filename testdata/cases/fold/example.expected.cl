// clopt pins: the code below is right for these macros only.
#define CLOPT_JOIN(prefix, value) ((prefix##value##_) > (prefix##value##_0))
#define CLOPT_TEST(prefix, value) CLOPT_JOIN(prefix, value)
#ifndef RADIUS
#define RADIUS 1
#endif
#define CLOPT_RADIUS_is_1_ 1
#if !CLOPT_TEST(CLOPT_RADIUS_is_, RADIUS)
#error "optimized for -DRADIUS=1: run clopt again for another value"
#endif
#undef CLOPT_RADIUS_is_1_
#ifndef FAST
#define FAST 1
#endif
#define CLOPT_FAST_is_1_ 1
#if !CLOPT_TEST(CLOPT_FAST_is_, FAST)
#error "optimized for -DFAST=1: run clopt again for another value"
#endif
#undef CLOPT_FAST_is_1_
// clopt pins end

__constant int weights[3] = {1, 2, 1};

__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    out[i] = in[i] * 3 + 2;
}
