// A constant goes into a helper only if no call, seen or unseen, can give another.
static int blend(int x, int mode, int by) {
    if (mode == 1)
        return x * by;
    return x + by;
}

int exported(int x, int by) { return x * by; }

static int debugged(int x, int by) { return x - by; }

#define STEP 7
static int stepped(int x, int by) { return x ^ by; }

__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    out[i] = blend(a[i], 1, 2) + blend(i, 1, 3) + exported(i, 4) + debugged(i, 5);
    out[i] += stepped(i, STEP);
#if 0
    out[i] += debugged(i, 6);
#endif
}
