// clopt pins: the code below is right for these macros only.
#ifndef MODE
#define MODE 2
#endif
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(MODE, 2)
// clopt pins end

// Dead branches, loops and cases go, unless a label leads into them.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int r = a[i];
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
    r += 7;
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
