// clopt pins: the code below is right for these macros only.
#define CLOPT_JOIN(prefix, value) ((prefix##value##_) > (prefix##value##_0))
#define CLOPT_TEST(prefix, value) CLOPT_JOIN(prefix, value)
#ifndef SCALE
#define SCALE 3
#endif
#define CLOPT_SCALE_is_3_ 1
#if !CLOPT_TEST(CLOPT_SCALE_is_, SCALE)
#error "optimized for -DSCALE=3: run clopt again for another value"
#endif
#undef CLOPT_SCALE_is_3_
// clopt pins end

// A preset leaves the author's arithmetic alone, and tidies what unrolling makes.
#define WIDTH 8
#define AT(x, y) a[(y) * WIDTH + (x)]
__constant float weights[3] = {0.25f, 1.0f, 0.25f};

__kernel void k(__global const int *a, __global float *out) {
    int i = get_global_id(0);
    const float half_turn = 0.5f * 360;
    float sum = (1 << 4) + half_turn;
    sum += a[i] * 0.25f;
    sum += a[i] + AT(i, 0);
    sum += a[WIDTH + i] + AT(i, 1);
    sum += a[i + 2] * 0.25f;
    sum += a[2 * WIDTH + i] + AT(i, 2);
    out[i] = sum + 6;
}
