// clopt pins: the code below is right for these macros only.
#define CLOPT_JOIN(prefix, value) ((prefix##value##_) > (prefix##value##_0))
#define CLOPT_TEST(prefix, value) CLOPT_JOIN(prefix, value)
#ifndef MODE
#define MODE 2
#endif
#define CLOPT_MODE_is_2_ 1
#if !CLOPT_TEST(CLOPT_MODE_is_, MODE)
#error "optimized for -DMODE=2: run clopt again for another value"
#endif
#undef CLOPT_MODE_is_2_
// clopt pins end

// Dead branches, loops and cases go, unless a label leads into them.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int r = a[i], j;
    r *= 3;
    {
        int t = r;
        r += t;
    }
    switch (MODE) {
    case 2:
        if (r > 0)
            break;
        r = -r;
    }
    j = 7;
    r += j;
    do {
        if (r & 1)
            continue;
        r += 2;
    } while (MODE == 1);
    if (r > 50) {
        r -= 50;
    }
    if (r == 7)
        goto skipped;
    if (MODE == 1) {
    skipped:
        r++;
    }
    out[i] = r;
    if (r < 0) {
        int t = -r;
        r = t;
        {
            int t = r / 2;
            r += t;
        }
    }
    {
        int twice = 2 * r;
        out[i] = twice;
        return;
    }
}
