// clopt pins: the code below is right for these macros only.
#ifndef OFF
#define OFF 0
#endif
#define CLOPT_FOR(m, v) optimized_for_##m##v##_
#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, m)]);
CLOPT_NEED(OFF, 0)
// clopt pins end

// What goes with a folded test or a dead variable must have no effect, and no way into it.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    __global int *row = out + 8 * i;
    const volatile int watched = 3;
    int calls = a[i], early = 0x10;
    int table[1] = {early};
    early = 2;
    row[0] = table[0] + 2 + watched;
    row[1] = calls++ > 0 && 0;
    row[2] = (calls++ & 3) < 8;
    row[3] = a[i] % 4 < 8u;
    if (calls++ > 0) {
    }
    int stored;
    stored = calls++;
    row[5] = calls;
    switch (OFF) {
        int skipped;
    case 0:
        skipped = a[i];
        row[6] = skipped;
    }
    if (a[i] > 0)
        goto last;
    return;
last:
    row[7] = 2;
}
